require_relative "../support/cli_case"

# Each limit admits its edge and refuses what is past it, with too little memory to find out by trying.
class LimitsTest < CliTest
  # A sanitizer reserves far more address space than this for itself.
  MEMORY_CAP = File.binread(GMR).include?("__asan_init") ? {} : { rlimit_data: 1536 << 20 }

  def assert_edge(admitted, *refused)
    copy_assets
    attempts = refused.map do |code|
      "begin\n#{code}\nputs :admitted\nrescue StandardError, NoMemoryError => e\nputs e.message\nend"
    end
    script [admitted, *attempts].join("\n")
    lines = assert_ran(gmr("run", "--headless", "--frames", 1, "--frame-limit", 0, **MEMORY_CAP)).lines
    assert_equal refused.size, lines.grep(/limit/).size, lines.inspect
  end

  def png(width, height, rows = 1)
    chunk = ->(body) { [body.size - 4, body, Zlib.crc32(body)].pack("Na*N") }
    ["\x89PNG\r\n\x1a\n".b, chunk.call(["IHDR", width, height, 8, 0, 0, 0, 0].pack("a4NNC5")),
     chunk.call("IDAT".b + Zlib.deflate("\0" * (width + 1) * rows)), chunk.call("IEND")].join
  end

  def test_tilemap_cells
    make = ->(side) { "Tilemap.new(Texture.load('sheet.png'), 24, 24, #{side}, #{side}).fill(1)" }
    assert_edge make.call(4096), make.call(4097), make.call(65_536)
  end

  def test_image_side
    write "game/assets/edge.png", png(16_384, 1)
    write "game/assets/past.png", png(16_385, 1)
    write "game/assets/vast.png", png(60_000, 60_000)
    assert_edge "Texture.load('edge.png')", "Texture.load('past.png')", "Texture.load('vast.png')",
                "Canvas.new(16_385, 1)"
  end

  def test_file_size
    { "edge" => 256 << 20, "past" => (256 << 20) + 1, "vast" => 1 << 33 }.each do |name, size|
      write "game/data/#{name}", ""
      File.truncate(path("game/data/#{name}"), size)
    end
    assert_edge "File.read_bytes('edge')", "File.read_bytes('past')", "File.read_bytes('vast')"
  end

  def test_unpacked_map_size
    map = lambda do |layers|
      data = [Zlib.deflate("\0" * (4096 * 4096 * 4), Zlib::BEST_SPEED)].pack("m0")
      cells = %(<data encoding="base64" compression="zlib">#{data}</data>)
      layer = %(<layer name="a" width="4096" height="4096">#{cells}</layer>)
      %(<map orientation="orthogonal" width="4096" height="4096" tilewidth="8" tileheight="8">#{layer * layers}</map>)
    end
    write "game/assets/edge.tmx", map.call(8)
    write "game/assets/past.tmx", map.call(10)
    assert_edge "Level.load('edge.tmx'); nil"
    assert_edge "", "Level.load('past.tmx')"
  end

  def test_json_depth
    nested = ->(depth) { "'[' * #{depth} + ']' * #{depth}" }
    assert_edge "JSON.stringify(JSON.parse(#{nested.call(256)}))", "JSON.parse(#{nested.call(257)})",
                "JSON.parse(#{nested.call(1_000_000)})", "JSON.stringify([JSON.parse(#{nested.call(256)})])"
  end

  def test_scene_stack
    assert_edge "256.times { SceneManager.push(Scene.new) }", "SceneManager.push(Scene.new)"
  end

  def test_new_pairs_of_areas
    heap = lambda do |count|
      script "#{count}.times { Area.new(Transform2D.new, Circle.new(0, 0, 1)).on_enter {} }"
      gmr("run", "--headless", "--frames", 1, "--frame-limit", 0, **MEMORY_CAP)
    end
    assert_ran heap.call(2828)
    assert_match(/\Atoo many areas.*limit.*\n\z/, heap.call(2829).err)
  end

  def test_script_heap
    assert_edge "System.heap_limit = 64 << 20\n@kept = 'x' * (56 << 20)", "'x' * (9 << 20)", "Array.new(1 << 30)",
                "def hoard(all = []); loop { all << Object.new }; end\nhoard"
  end
end
