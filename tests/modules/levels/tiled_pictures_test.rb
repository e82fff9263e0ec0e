require_relative "../../support/cli_case"
require_relative "maps"

# Draws maps with gmr and with Tiled's own tmxrasterizer, and compares every pixel.
class TiledPicturesTest < CliTest
  include Maps

  EXAMPLES = "/usr/share/doc/tiled/examples".freeze
  FLIPS = Array.new(8) { |flips| flips << 29 }.freeze

  def setup
    found = ENV.fetch("PATH").split(File::PATH_SEPARATOR).any? do |dir|
      File.executable?(File.join(dir, "tmxrasterizer"))
    end
    skip "tmxrasterizer is not installed; it comes with Debian's package tiled" unless found
    asset("tiles.png", mottled(32, 16))
    asset("props.png", mottled(39, 43, 200))
  end

  def test_the_opaque_examples_match_exactly
    maps = examples.grep_v(/sticker-knight|\Asewers|60x60x30|isometric/)
    assert_operator maps.size, :>=, 15
    differences(maps).each { |map, counts| assert_empty counts, map }
  end

  # Qt rounds a blend once. A GPU may round each of its two terms.
  def test_a_translucent_layer_is_within_one_level_of_colour
    assert_empty differences(examples.grep(/\Asewers/)).fetch("sewers.tmx").keys - [1]
  end

  # These have translucent images over one another, and images that are stretched and turned, where
  # a few samples fall on the very edge of a texel.
  def test_the_examples_of_free_standing_images_match_but_for_rounding
    maps = examples.grep(/sticker-knight/)
    assert_equal 3, maps.size
    differences(maps).each do |map, counts|
      assert_operator counts.sum { |size, pixels| size > 2 ? pixels : 0 }, :<, 50, map
    end
  end

  # The edges of its tiles are translucent, and lie over one another.
  def test_the_isometric_example_is_within_two_levels_of_colour
    assert_empty differences(examples.grep(/isometric/)).values.first.keys - [1, 2]
  end

  # Its tiles are turned in sixths, where some samples fall on the very edge of a texel.
  def test_the_example_of_turned_hexagons_matches_but_for_rounding
    counts = differences(examples.grep(/60x60x30/)).values.first
    assert_operator counts.sum { |size, pixels| size > 2 ? pixels : 0 }, :<, 50
  end

  def test_every_orientation_matches_exactly
    props = tileset("props.png", '<tileoffset x="-3" y="2"/>', first: 20, size: [11, 19], key: "ff00ff")
    staggers = %w[staggered hexagonal].product(%w[x y], %w[odd even])
    maps = [["isometric"], *staggers].map do |orientation, axis, index|
      flips = orientation == "hexagonal" ? FLIPS.each_slice(2).map(&:first) : FLIPS
      gids = Array.new(35) { |i| flips[i % flips.size] | [2, 21, 5][i % 3] }
      body = "#{tileset}#{props}#{layer(gids, size: [7, 5])}" \
             '<objectgroup><object gid="3" x="20" y="14" width="8" height="8"/></objectgroup>'
      name = "#{orientation}#{axis}#{index}.tmx"
      asset(name, tmx(body, orientation: orientation, width: 7, height: 5, tilewidth: 12, hexsidelength: 4,
                            staggeraxis: axis || "y", staggerindex: index || "odd"))
      name
    end
    assert_same_in_both_formats(maps)
  end

  # In this set every terrain meets only Desert.
  def test_terrains_that_never_meet_are_painted_with_another_between_them
    examples
    assert_equal ["true", "[]"], assert_ran(play(<<~RUBY)).lines
      def init
        ground = Level.load("desert.tmx").layers[0].fill(9)
        ground.paint(20, 20, :Dirt)
        p ground.get(20, 20) == 14
        p((0...40).to_a.product((0...40).to_a).select { |x, y| ground.get(x, y) != 9 && [(x - 20).abs, (y - 20).abs].max > 2 })
      end
    RUBY
  end

  def test_flips_tilesets_and_render_orders_match_exactly
    props = tileset("props.png", '<tileoffset x="-3" y="2"/>',
                    first: 20, size: [11, 19], with: 'margin="1" spacing="2"', key: "ff00ff")
    gids = FLIPS.map { |flip| flip | 2 } + FLIPS.map { |flip| flip | 24 } + [0, 8, 20, 25] * 2
    maps = %w[right-down right-up left-down left-up].map do |order|
      body = tileset + props + layer(gids, size: [8, 3], format: "gzip")
      asset("#{order}.tmx", tmx(body, width: 8, height: 3, renderorder: order))
      "#{order}.tmx"
    end
    assert_same_in_both_formats(maps)
  end

  def test_groups_images_and_tile_objects_match_exactly
    objects = %w[topleft center bottomright unspecified].each_with_index.map do |alignment, i|
      [tileset(first: 1 + (i * 10), with: %(objectalignment="#{alignment}")),
       %(<object gid="#{FLIPS[i * 2] | (3 + (i * 10))}" x="#{20 + (i * 7)}" y="#{30 - (i * 3)}"
                 width="16" height="24" rotation="#{i * 90}"/>)]
    end
    asset("mixed.tmx", tmx(<<~XML, width: 8, height: 8))
      #{objects.map(&:first).join}
      <tileset firstgid="50" name="collection" tilewidth="39" tileheight="43">
        <tile id="7"><image source="props.png"/></tile>
      </tileset>
      <imagelayer name="Back" offsetx="5"><image source="props.png" trans="ff00ff"/></imagelayer>
      <group name="Outer" offsetx="3" offsety="1" tintcolor="#ffff00"><group name="Inner" offsety="4">
        #{layer(([0] * 58) + [57, 0, 0, 1, 2, 0], size: [8, 8], format: 'zlib')}
      </group></group>
      <group name="Hidden" visible="0">#{layer([1] * 64, size: [8, 8])}</group>
      <objectgroup name="Things">#{objects.map(&:last).join}</objectgroup>
    XML
    assert_same_in_both_formats(["mixed.tmx"])
  end

  def test_an_infinite_map_matches_exactly
    chunks = [[-16, -32], [16, 0]].map do |x, y|
      gids = Array.new(256) { |i| (i + x) % 9 }.join(",")
      %(<chunk x="#{x}" y="#{y}" width="16" height="16">#{gids}</chunk>)
    end
    layers = chunks.map { |it| %(<layer name="L"><data encoding="csv">#{it}</data></layer>) }
    asset("endless.tmx", tmx(tileset + layers.join, infinite: 1))
    assert_same_in_both_formats(["endless.tmx"])
  end

  # tmxrasterizer cuts off half of an isometric map that has chunks before the origin.
  def test_infinite_maps_of_every_orientation_match_exactly
    gids = Array.new(256) { |i| 1 + (i % 7) }.join(",")
    kinds = [["isometric", "y", "odd", 0], ["staggered", "x", "even", -16], ["hexagonal", "y", "odd", -16],
             ["hexagonal", "x", "even", -32]]
    maps = kinds.map do |kind, axis, index, first|
      chunks = [first, first + 16].map { |at| %(<chunk x="#{at}" y="#{at}" width="16" height="16">#{gids}</chunk>) }
      body = %(#{tileset}<layer name="L"><data encoding="csv">#{chunks.join}</data></layer>)
      asset("#{kind}#{axis}.tmx", tmx(body, orientation: kind, infinite: 1, width: 32, height: 32, tilewidth: 12,
                                            hexsidelength: 4, staggeraxis: axis, staggerindex: index))
      "#{kind}#{axis}.tmx"
    end
    differences(maps).each { |map, counts| assert_empty counts, map }
  end

  private

  # Copies Tiled's examples into the game, and lists the maps.
  def examples
    skip "#{EXAMPLES} is missing; it comes with Debian's package tiled" unless Dir.exist?(EXAMPLES)
    FileUtils.cp_r("#{EXAMPLES}/.", path("game/assets"))
    Dir.glob(path("game/assets/**/*.gz")) do |file|
      File.binwrite(file.delete_suffix(".gz"), Zlib.gunzip(File.binread(file)))
    end
    Dir.glob("**/*.{tmx,json}", base: path("game/assets")).select do |map|
      File.read(path("game/assets/#{map}")).include?("orientation")
    end
  end

  def tiled(*command)
    home = { "HOME" => folder, "XDG_CONFIG_HOME" => nil, "XDG_DATA_HOME" => nil }
    said, status = Open3.capture2e({ "QT_QPA_PLATFORM" => "offscreen", **home }, *command,
                                   chdir: path("game/assets"))
    assert status.success?, said
  end

  def assert_same_in_both_formats(maps)
    copies = maps.map { |map| map.sub(".tmx", ".tmj") }
    maps.zip(copies) { |map, copy| tiled("tiled", "--export-map", "json", map, copy) }
    differences(maps + copies).each { |map, counts| assert_empty counts, map }
  end

  # tmxrasterizer also paints the editor's outlines of shapes, which a game does not show, and it
  # does not read templates. So it gets a copy without the first and with the second written out.
  def rasterize(map)
    tiled("tiled", "--export-map", "json", "--detach-templates", path("game/assets/#{map}"),
          "#{map}.copy.json")
    copy = JSON.parse(File.read(path("game/assets/#{map}.copy.json")))
    copy["layers"].each { |layer| layer["objects"]&.select! { |object| object["gid"] } }
    asset("#{map}.copy.json", JSON.generate(copy))
    tiled("tmxrasterizer", "--no-smoothing", "#{map}.copy.json", "#{map}.png")
  end

  # For each map, how many pixels differ by each amount. gmr shows Tiled's picture too, which puts
  # both over black.
  def differences(maps)
    maps.each { |map| rasterize(map) }
    result = assert_ran(play(<<~RUBY, frames: maps.size * 3))
      MAPS = #{maps.inspect}
      def draw
        index, step = (Time.frame - 1).divmod(3)
        picture = Texture.load("\#{MAPS[index]}.png")
        return Window.set_size(picture.width, picture.height) if step == 0

        Graphics.pixels_per_unit = 32
        level = Level.load(MAPS[index])
        level.transform.position = [level.bounds.x * -32, level.bounds.y * -32]
        step == 1 ? level.draw : picture.draw(0, 0)
        System.screenshot("\#{index}-\#{step}.png")
      end
    RUBY
    assert_empty result.err
    maps.each_with_index.to_h do |map, i|
      [map, count_differences(*[1, 2].map { |step| rows_of("game/data/#{i}-#{step}.png") })]
    end
  end

  # gmr stores each row as its difference from the one above, so equal rows need no decoding.
  def rows_of(name)
    bytes = File.binread(path(name))
    width, height, size = bytes.unpack("@16NN@33N")
    packed = Zlib.inflate(bytes.byteslice(41, size))
    rows = Array.new(height) { |y| packed.byteslice(y * ((width * 4) + 1), (width * 4) + 1) }
    assert_equal [2], rows.map { |row| row.getbyte(0) }.uniq
    assert_operator rows.uniq.size, :>, 2, "#{name} is blank"
    rows
  end

  def count_differences(ours, theirs)
    assert_equal theirs.map(&:size), ours.map(&:size)
    gaps = Hash.new(0)
    ours.zip(theirs).each_with_object(Hash.new(0)) do |(a, b), counts|
      unless a == b
        a.each_byte.with_index { |byte, i| gaps[i] += byte - b.getbyte(i) if byte != b.getbyte(i) }
        gaps.delete_if { |_, gap| gap % 256 == 0 }
      end
      gaps.group_by { |i, _| (i - 1) / 4 }.each_value do |channels|
        counts[channels.map { |_, gap| [gap % 256, -gap % 256].min }.max] += 1
      end
    end
  end
end
