require_relative "../../support/cli_case"

# A driver accepts much that the GLSL specifications forbid, so Khronos's own compiler checks each of the
# engine's shaders. Mesa writes down their sources as a game draws with every one of them.
class ShadersTest < CliTest
  GAME = <<~RUBY.freeze
    def init
      @textures = Array.new(8) { Texture.from_image(Image.new(2, 2, :white)) }
      @shader = Shader.load("plain.frag")
      @camera = Camera2D.new
      @sprite = Sprite.new(@textures[0], Transform2D.new)
      @lighting = Lighting.new
      Area.new(Transform2D.new, Rect.new(1, -1, 1, 2), solid: true)
      [true, false].product([nil, 90]) do |shadows, cone|
        Light.new(Transform2D.new, radius: 9, shadows: shadows, cone: cone)
      end
    end

    def update(_dt)
      @sprite.normal_map = @textures[1] if Time.frame == 5
      SceneManager.load(Scene.new, transition: :circle) if Time.frame == 6
    end

    def draw_images
      @textures.first(1 << ((Time.frame - 1) % 4)).each { |texture| texture.draw(0, 0) }
      @shader.use { Graphics.draw_rect(0, 0, 9, 9, :red) }
    end

    def draw
      Graphics.capture if Time.frame > 1 # or a headless frame is not drawn
      draw_images
      Graphics.mask(-> { Graphics.draw_rect(0, 0, 9, 9, :white) }) { draw_images }
      @camera.use do
        Graphics.draw_rect(-2, -2, 4, 4, :white)
        @sprite.draw
        @lighting.draw
      end
    end
  RUBY
  # For 1, 2, 4 and 8 textures, with and without a mask; a game's, likewise; lights with or without
  # shadows, a cone and normals; two that draw normals; and the transition.
  FRAGMENT_SHADERS = 8 + 2 + 8 + 2 + 1

  def test_every_shader_is_valid_on_the_desktop_and_on_the_web
    skip "only Mesa gives out the sources" unless RUBY_PLATFORM.include?("linux")
    desktop, web = sources.partition { |source| source.start_with?("#version 330 core\n") }
    # Loading a shader tries the web's dialect, first with an empty `main`.
    web_preamble = web.min_by(&:size).delete_suffix("void main() {}\n")
    assert_match(/\A#version 300 es\n/, web_preamble)
    vertex, fragment = desktop.partition { |source| source.include?("gl_Position") }
    assert_equal [4, FRAGMENT_SHADERS], [vertex.size, fragment.size]

    names = desktop.each_with_index.flat_map do |source, index|
      stage = vertex.include?(source) ? "vert" : "frag"
      { "desktop#{index}.#{stage}" => source, "web#{index}.#{stage}" => web_preamble + source.lines.drop(1).join }
        .each { |name, text| write(name, text) }.keys
    end
    report, status = Open3.capture2e("glslangValidator", *names, chdir: folder)
    assert status.success?, report
  end

  def sources
    script(GAME)
    write("game/assets/plain.frag", "vec4 effect(vec2 uv) { return pixel(uv); }")
    FileUtils.mkdir_p(path("dump"))
    mesa = { "MESA_SHADER_DUMP_PATH" => path("dump"), "LIBGL_ALWAYS_SOFTWARE" => "1" }
    assert_ran gmr("run", "--headless", "--frames", 8, env: mesa)
    Dir.glob(path("dump/*")).map { |file| File.read(file) }.uniq
  end
end
