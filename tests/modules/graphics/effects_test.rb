require_relative "../../support/cli_case"

# Shaders and canvases across saves and errors, in a game that runs in a window.
class EffectsTest < CliTest
  # Keeps a picture of the latest frame in the data root.
  CAMERA = <<~RUBY.freeze
    def update(_dt)
      System.screenshot("now.png") if Time.frame % 5 == 0
    end
  RUBY

  def shader(body, uniforms = "uniform float level;")
    write("game/assets/fill.frag", "#{uniforms}\nvec4 effect(vec2 uv) {\n  #{body}\n}\n")
  end

  def launch(source)
    script("Window.set_size(64, 64)\n#{source}")
    start(display, GMR, "run", out: path("out"), err: path("err"))
  end

  def assert_shows(color)
    FileUtils.rm_f(Dir[path("**/now.png")])
    wait_until(-> { "#{color}: #{File.read(path('err'))}" }) do
      Dir[path("**/now.png")].any? { |file| Picture.new(file)[4, 4] == color }
    end
    pass
  end

  def assert_warns(words)
    wait_until(words) { File.read(path("err")).include?(words) }
    pass
  end

  def test_a_saved_shader_swaps_in_with_its_uniforms_and_a_broken_one_does_not
    shader("return vec4(level, 0.0, 0.0, 1.0);")
    launch("Graphics.screen_shader = Shader.load('fill.frag', level: 1)\n#{CAMERA}")
    assert_shows [255, 0, 0]

    shader("return vec4(0.0, levle, 0.0, 1.0);")
    assert_warns "fill.frag:3: "
    assert_shows [255, 0, 0]

    shader("return vec4(unset, level, 1.0);", "uniform vec2 unset; uniform float level;")
    assert_shows [0, 0, 255]
  end

  def test_mending_a_shader_that_never_loaded_resumes_the_game
    shader("return level;")
    launch("Graphics.screen_shader = Shader.load('fill.frag')\n#{CAMERA}")
    assert_warns "fill.frag:3: "
    shader("return vec4(1.0);")
    assert_shows [255, 255, 255]
  end

  def test_a_frame_that_fails_keeps_what_was_drawn_on_a_canvas_and_leaves_no_state
    launch(<<~RUBY)
      $canvas = Canvas.new(8, 8).clear(:lime)
      def draw = Graphics.blend(:multiply) { Graphics.clip(0, 0, 1, 1) { raise "oops" } }
    RUBY
    assert_warns "oops"
    script("def draw = $canvas.draw(0, 0)\n#{CAMERA}")
    assert_shows [0, 255, 0]
  end

  def test_a_shader_that_only_the_desktop_takes_gets_a_warning
    shader("return vec4(level * 2);")
    result = assert_ran(play("Shader.load('fill.frag')"))
    assert_includes result.err, "will not compile on the web: fill.frag:3: "
  end
end
