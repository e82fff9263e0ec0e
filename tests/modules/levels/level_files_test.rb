require_relative "../../support/cli_case"
require_relative "maps"

# Level files as other tools save them, and as they should never be.
class LevelFilesTest < CliTest
  include Maps

  GIDS = [1, 0, 0xA0000003, 4, 0x10000005, 8].freeze
  CELLS = "[0, -1, 2, 3, 4, 7]".freeze
  FIRST_LAYER = "Array.new(6) { |i| level.layers[0].get(i % 3, i / 3) }".freeze

  def setup
    asset("tiles.png", mottled(32, 16))
  end

  def test_every_layer_format_gives_the_same_cells
    files = %w[csv xml base64 zlib gzip].to_h do |format|
      ["#{format}.tmx", tmx(tileset + layer(GIDS, format: format))]
    end
    files["array.tmj"] = tmj
    files["signed.tmj"] = tmj(data: GIDS.pack("V*").unpack("l<*"))
    files["zlib.json"] = tmj(data: packed(GIDS.pack("V*"), "zlib"), encoding: "base64",
                             compression: "zlib")
    assert_equal [CELLS], load_each(files, FIRST_LAYER).values.uniq
  end

  def test_a_collision_property_counts_in_any_letter_case
    tiles = %w[Solid oneWay HAZARD Wall].each_with_index.map do |name, id|
      %(<tile id="#{id}"><properties><property name="#{name}" type="bool" value="true"/></properties></tile>)
    end
    asset("case.tmx", tmx(tileset("tiles.png", tiles.join) + layer([1, 2, 3, 4, 0, 0])))
    result = assert_ran(play(<<~RUBY))
      map = Level.load("case.tmx").layers[0]
      p [map.solid?(0, 0), map.platform?(1, 0), map.hazard?(2, 0), map.solid?(0, 1)]
    RUBY
    assert_equal ["[true, true, true, false]"], result.lines
  end

  def test_other_ways_of_saving_give_the_same_level
    asset("art/forêt.png", mottled(32, 16))
    xml = tmx(tileset("../art/forêt.png") + layer(GIDS, 'name="Zoë"'))
    json = tmj({ tilesets: [{ firstgid: 1, source: "../art/forêt.tsx" }] }, name: "Zoë")
    asset("art/forêt.tsx", tileset("forêt.png"))
    files = {
      "plain.tmx" => xml, "bom.tmx" => "\uFEFF#{xml}", "crlf.tmx" => xml.gsub("\n", "\r\n"),
      "backslash.tmx" => xml.sub("../art/", "..\\\\art\\\\"), "quotes.tmx" => xml.tr('"', "'"),
      "wide.tmx" => "\uFEFF#{xml.sub('UTF-8', 'UTF-16')}".encode("UTF-16LE"),
      "latin.tmx" => xml.sub("UTF-8", "ISO-8859-1").encode("ISO-8859-1"),
      "entity.tmx" => xml.sub("ë", "&#235;"), "bom.tmj" => "\uFEFF#{json}",
      "keys.tmj" => JSON.pretty_generate(JSON.parse(json).to_a.reverse.to_h).gsub("\n", "\r\n"),
      "escapes.tmj" => JSON.generate(JSON.parse(json), ascii_only: true)
    }.transform_keys { |name| "maps/é #{name}" }
    results = load_each(files, "[level.layers[0].name, #{FIRST_LAYER}].join(' ')")
    assert_equal ["Zoë 0 -1 2 3 4 7"], results.values.uniq, results
  end

  def test_json_has_properties_templates_and_tiles_in_its_new_and_old_forms
    sheet = { tilewidth: 8, tileheight: 8, image: "tiles.png" }
    typed = [{ name: "hp", type: "int", value: 3 },
             { name: "tint", type: "color", value: "#ff102030" },
             { name: "loot", type: "list", value: [{ type: "float", value: 1 }] }]
    asset("set.tsj", JSON.generate(sheet.merge(tiles: [{ id: 0, class: "Wall" }])))
    asset("orc.tj", JSON.generate(tileset: { firstgid: 5, source: "set.tsj" },
                                  object: { gid: 5, name: "orc", properties: typed }))
    old = { properties: { hp: 3, tint: "#ff102030" }, propertytypes: { tint: "color" } }
    files = {
      "new.tmj" => tmj({ tilesets: [] }, type: "objectgroup", objects: [{ template: "orc.tj" }]),
      "old.json" => tmj({ tilesets: [sheet.merge(firstgid: 1, tiles: { "0" => { type: "Wall" } },
                                                 tileproperties: { "0" => { heavy: true } })] },
                        type: "objectgroup", objects: [{ gid: 1, name: "orc", **old }])
    }
    assert_equal ['["Wall", [3, [16, 32, 48, 255], [1.0]]]',
                  '["Wall", [true, 3, [16, 32, 48, 255]]]'],
                 load_each(files, "o = level.object(:orc); [o.type, o.properties.values]").values
  end

  def test_what_is_not_supported_is_refused_by_name
    assert_refusals(
      "oblique" => tmx("", orientation: "oblique"),
      "lz4" => tmx(layer(GIDS, format: "lz4")),
      "overlay" => tmx(layer(GIDS, 'mode="overlay"')),
      "embedded" => tmx('<imagelayer><image format="png"><data/></image></imagelayer>'),
      "but a tileset" => tileset
    )
  end

  def test_what_is_hidden_or_unused_does_not_stop_a_level
    gone = '<tileset firstgid="20" source="../gone.tsx"/>'
    parts = { "tileset" => gone + layer([20] * 6, "SHOWN"),
              "image" => tileset("gone.png", first: 20) + layer([21] * 6, "SHOWN"),
              "tile" => '<tileset firstgid="20" tilewidth="8" tileheight="8"><tile id="2"><image source="gone.png"/>' \
                        '</tile></tileset><objectgroup><object gid="22" SHOWN/></objectgroup>',
              "sketch" => '<group SHOWN><imagelayer><image source="../../gone.png"/></imagelayer></group>',
              "template" => '<objectgroup SHOWN><object template="gone.tx"/></objectgroup>',
              "mode" => layer(GIDS, 'mode="gone" SHOWN') }
    maps = parts.transform_values { |part| tmx(tileset + layer(GIDS) + part) }
    hidden = maps.to_h { |name, map| ["#{name}.tmx", map.sub("SHOWN", 'visible="0"')] }
    assert_equal ["3"] * 6, load_each(hidden, "level.layers[0].width").values
    shown = maps.to_h { |name, map| ["#{name}.tmx", map.sub("SHOWN", "")] }
    load_each(shown, "level").each_value { |message| assert_match(/\AIOError: .*gone/, message) }
  end

  def test_a_damaged_hidden_layer_is_left_empty_with_a_warning
    parts = [layer(GIDS.first(5), "SHOWN"), layer(["x"] * 6, "SHOWN"), layer(GIDS, "SHOWN", format: "lz4"),
             layer([], "SHOWN", size: [9999, 9999]), layer([0] * 6, 'tintcolor="#GG" SHOWN'),
             "<group SHOWN>#{layer([1])}</group>", '<imagelayer x="left" SHOWN/>',
             '<layer SHOWN><data encoding="csv"><chunk width="0" height="1"/></data></layer>',
             '<objectgroup SHOWN><object><polygon points="0,0 a"/></object></objectgroup>',
             '<objectgroup><object x="left" SHOWN/></objectgroup>',
             '<group SHOWN><properties><property name="a" type="int" value="x"/></properties></group>']
    maps = lambda { |shown|
      parts.each_with_index.to_h do |part, i|
        ["#{i}.tmx", tmx(tileset + layer(GIDS) + part.sub("SHOWN", shown))]
      end
    }
    rest = "level.layers.drop(1).map { |it| it.get(0, 0) } - [-1] + level.objects"
    assert_equal ["[#{CELLS}, []]"], load_each(maps['visible="0"'], "[#{FIRST_LAYER}, #{rest}]").values.uniq
    assert_equal parts.size, play.err.scan(/(\d+)\.tmx:\d+: a hidden part/).uniq.size
    load_each(maps[""], "level").each_value { |message| assert_match(/\AIOError/, message) }
  end

  def test_damaged_hidden_layers_of_ldtk_do_not_stop_a_level
    copy_assets
    project = JSON.parse(ldtk)
    project["levels"][0]["layerInstances"].each do |it|
      it.merge!("visible" => false, "intGridCsv" => [1], "gridTiles" => [{}], "autoLayerTiles" => [{}],
                "entityInstances" => [{}])
    end
    tiles = "level.layers.flat_map { |it| it.each_cell.map { |x, y| it.get(x, y) } }.uniq"
    use = "level.draw.solidify; [#{tiles}, level.objects]"
    assert_equal ["[[-1], []]"], load_each({ "maps/hidden.ldtk" => JSON.generate(project) }, use).values
  end

  def test_a_groups_name_alone_makes_nothing_solid_and_y_sort_may_be_any_property
    sorted = '<properties><property name="y_sort" value="feet"/></properties>'
    trim = layer(GIDS, 'name="Trim"').sub("<data", "#{sorted}<data")
    files = { "named.tmx" => 'name="Walls"', "classed.tmx" => 'class="Wall"' }
            .transform_values { |with| tmx("#{tileset}<group #{with}>#{trim}</group>") }
    assert_equal %w[false true], load_each(files, "level.layers[0].solid?(0, 0)").values
  end

  def test_each_map_of_a_large_world_has_its_own_neighbours
    side = 30
    (side * side).times { |i| asset("world/m_#{i % side}_#{i / side}.tmx", tmx("")) }
    asset("world/all.world", JSON.generate(patterns: [{ regexp: 'm_(\d+)_(\d+)', multiplierX: 24, multiplierY: 16 }]))
    assert_equal ["[[3, 4], [5, 112], [8, 784]]", '["m_8_19"]'], assert_ran(play(<<~RUBY)).lines
      levels = Level.load_all("world/all.world")
      p levels.map { |it| it.neighbors.size }.tally.sort
      p levels.find { |it| it.name == "m_7_20" }.neighbors(:north_east)
    RUBY
  end

  def test_zstd_that_is_damaged_or_too_long_is_refused
    frame = ->(blocks) { "\x28\xB5\x2F\xFD\x00\x58".b + blocks.b }
    run_of_zeros = "\x02\x00\x10\x00"
    { "damaged" => frame.call("\x09"), "more tiles" => frame.call("#{run_of_zeros * 9000}\x01\x00\x00") }
      .each do |words, bytes|
      assert_refusals words => tmx(layer(GIDS, format: "zstd").sub(/(?<=zstd">)[^<]*/, [bytes].pack("m")))
    end
  end

  def test_classes_that_nest_for_ever_or_multiply_are_refused_only_where_they_are_used
    member = ->(name, type) { { name: name, type: "class", propertyType: type, value: {} } }
    types = Array.new(40) do |i|
      { name: "C#{i}", type: "class", members: %w[a b].map do |it|
                                                 member[it * 999, "C#{i + 1}"]
                                               end }
    end
    types << { name: "Loop", type: "class", members: [member["again", "Loop"]] }
    asset("game.tiled-project", "\uFEFF#{JSON.pretty_generate(propertyTypes: types).gsub("\n", "\r\n")}")
    assert_refusals "limit of 64" => tmx("", class: "Loop"), "576 MB" => tmx("", class: "C0")
    assert_equal ["2"], load_each({ "fine.tmx" => tmx("", class: "C38") }, "level.properties.size").values
  end

  def test_a_world_is_refused_for_a_bad_pattern_or_too_many_maps
    assert_refusals "two groups" => JSON.generate(patterns: [{ regexp: "map(" }]),
                    "limit of 10000" => JSON.generate(maps: [{ fileName: "a.tmx", width: 1, height: 1 }] * 10_001)
  end

  def test_damage_is_refused_with_its_cause_and_place
    whole = tmx(tileset + layer(GIDS, format: "zlib"))
    used = layer(GIDS)
    cut = [Zlib.deflate(GIDS.pack("V*"))[0...-6]].pack("m")
    assert_refusals(
      "is empty" => " \n", "neither XML nor" => "PK\3\4", "bad XML" => whole[0...-20],
      ":1: bad JSON" => tmj[0...-9], "UTF-16" => "\uFEFF#{tmj}".encode("UTF-16LE"),
      "not UTF-8" => whole.sub("Ground", "Zoë").encode("ISO-8859-1"),
      ':2: "tilewidth" should be a number, not "wide"' => tmx("", tilewidth: "wide"),
      "tile size must be positive" => tmx(tileset(size: [0, 8]) + used),
      "has 5 tiles, but its size is 3 by 2" => tmx(layer(GIDS.first(5))),
      '"x" where' => tmx(layer(["x"] * 6)), "not base64" => whole.sub("\n</data>", "*</data>"),
      "damaged" => whole.sub(/(?<=zlib">)[^<]*/, cut),
      "tiles.png" => tmx(tileset("tile.png") + used), "outside the assets" => tmx(tileset("../tiles.png") + used),
      "absolute" => tmx(tileset("C:/art/tiles.png") + used),
      "a colour" => tmx("", backgroundcolor: "#GG0000"),
      "in no tileset" => tmx('<objectgroup><object gid="3"/></objectgroup>'),
      "has 11 values" => ldtk.sub("../sheet", "tiles").sub("0, 0, 2,", "0, 2,")
    )
  end

  def test_the_largest_layer_loads_and_what_is_past_a_limit_is_refused
    zeros = packed("\0" * (4096 * 4096 * 4), "zlib")
    huge = ->(size) { layer([], size: size, format: "zlib").sub(/(?<=zlib">)[^<]*/, zeros) }
    assert_equal ["4096"],
                 load_each({ "big.tmx" => tmx(huge[[4096, 4096]]) }, "level.layers[0].width").values

    far = [0, 1_000_000].map { |at| %(<chunk x="#{at}" y="#{at}" width="1" height="1">0</chunk>) }
    nested = ('<properties><property name="a" type="class">' * 5000) +
             ("</property></properties>" * 5000)
    asset("fat.tx", "<template><object/><!--#{' ' * 1_000_000}--></template>")
    assert_refusals(
      "limit of 16777216 cells" => tmx(huge[[4097, 4096]]),
      "limit that its size sets" => tmx(huge[[3, 2]]),
      "over the limit" => tmx(%(<layer><data encoding="csv">#{far.join}</data></layer>)),
      '"group" is nested past the limit' => tmx(("<group>" * 5000) + ("</group>" * 5000)),
      '"property" is nested past the limit' => tmx(nested),
      "limit of 576 MB" => tmx("<objectgroup>#{'<object template="fat.tx"/>' * 700}</objectgroup>")
    )
  end

  def test_a_collision_polygon_that_crosses_itself_is_skipped_with_a_warning
    polygon = '<object><polygon points="0,0 8,8 8,0 0,6"/></object>'
    knot = %(<tile id="0"><objectgroup>#{polygon}</objectgroup></tile>)
    asset("knot.tmx", tmx(tileset("tiles.png", knot) + layer(GIDS)))
    result = assert_ran(play('p Level.load("knot.tmx").layers[0].solid?(0, 0)'))
    assert_equal ["false"], result.lines
    assert_match(/knot.tmx:4: .*crosses itself/, result.err)
  end

  def test_repeating_images_fitted_tiles_and_translucent_objects
    copy_assets
    fitted = 'tilerendersize="grid" fillmode="preserve-aspect-fit"'
    asset("new.tmx", tmx(<<~XML))
      #{tileset('sheet.png', size: [24, 12], with: fitted)}
      <imagelayer offsetx="30" offsety="100" repeatx="1"><image source="halves.png"/></imagelayer>
      #{layer([2, 0, 0, 0, 0, 0])}
      <objectgroup><object gid="1" x="50" y="50" opacity="0.2"/></objectgroup>
    XML
    shot = picture_of('Level.load("new.tmx").draw')
    assert_equal [[0, 0, 255], [255, 0, 0], [255, 0, 0], [0, 0, 0]],
                 [shot[5, 100], shot[6, 100], shot[799, 123], shot[6, 124]]
    assert_equal([0, 255, 255, 0], [1, 2, 5, 6].map { |y| shot[7, y][1] })
    assert_equal [51, 0, 0], shot[55, 45]
  end

  def test_ldtk_icons_are_skipped_with_a_warning
    copy_assets
    said = assert_ran(play(<<~RUBY)).err
      def draw = %w[Cellar Shop].each { |name| Level.load("maps/tower.ldtk", name).draw(entities: true) }
    RUBY
    assert_includes said, %("Notes" is not drawn: it uses LDtk's built-in icons)
    assert_includes said, "entities that show LDtk's built-in icons"
  end

  def test_ldtk_worlds_linear_layouts_parallax_and_a_repeating_background
    copy_assets
    project = JSON.parse(ldtk)
    project["levels"][0].merge!("bgRelPath" => "../halves.png", "bgPos" => "Repeat",
                                "__bgPos" => {}, "pxWid" => 60, "pxHei" => 200)
    project["defs"]["layers"][1].merge!("parallaxFactorX" => 0.5, "parallaxScaling" => true)
    project["worlds"] = [{ worldLayout: "LinearVertical", levels: project["levels"] }]
    asset("maps/worlds.ldtk", JSON.generate(project.merge("levels" => [])))
    shot = picture_of('Level.load("maps/worlds.ldtk").draw')
    assert_equal [[0, 0, 255], [255, 0, 0], [0, 0, 0], [0, 0, 0], [255, 255, 0]],
                 [shot[47, 199], shot[59, 199], shot[60, 199], shot[59, 200], shot[40, 30]]
    assert_equal ["[0.5, 1.0]", "200.0"], assert_ran(play(<<~RUBY)).lines
      Graphics.pixels_per_unit = 1
      meadow, cave = Level.load_all("maps/worlds.ldtk")
      p meadow.layer("Decor").parallax.to_a, cave.transform.y
    RUBY
  end

  # Each copy has one word replaced, and must load and draw, or raise an error that can be rescued.
  def test_mangled_files_never_crash
    copy_assets
    random = Random.new(1)
    words = ["", "0", "-1", "1e9", "-999999999", "1e300", "4294967295", "null", "[]", "{}", "0.001"]
    files = %w[room.tmx world.ldtk].flat_map do |name|
      parts = File.read(path("game/assets/maps/#{name}")).split(/([-\d.]+|\w+)/)
      Array.new(200) do |i|
        copy = parts.dup
        copy[(random.rand(parts.size / 2) * 2) + 1] = words.sample(random: random)
        ["maps/#{i}-#{name}", copy.join]
      end
    end
    use = "level.draw.solidify; level.objects.each(&:bounds); :fine"
    results = load_each(files.to_h, use).values
    assert_empty results.grep_v(/\A(fine|IOError)/)
    assert_operator results.count("fine"), :>, 50
  end

  private

  def tmj(map = {}, **layer)
    sheet = { firstgid: 1, tilewidth: 8, tileheight: 8, image: "tiles.png" }
    JSON.generate({ orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8,
                    tilesets: [sheet], layers: [{ type: "tilelayer", data: GIDS, **layer }],
                    **map })
  end

  def picture_of(drawing)
    assert_ran(play("def draw; #{drawing}; end", "--screenshot", "shot.png"))
    Picture.new(path("shot.png"))
  end

  def ldtk
    File.read(File.join(ASSETS, "maps/world.ldtk"))
  end

  # For each file, what `code` makes of its `level`, or the error.
  def load_each(files, code)
    files.each { |name, content| asset(name, content) }
    result = assert_ran(play(<<~RUBY))
      def draw
        #{files.keys.inspect}.each do |name|
          level = Level.load(name)
          puts((#{code}).to_s)
        rescue => e
          puts "\#{e.class}: \#{e.message.tr("\\n", ' ')}"
        end
      end
    RUBY
    assert_equal files.size, result.lines.size
    files.keys.zip(result.lines).to_h
  end

  # Each key is a part of the message for the file that it goes with.
  def assert_refusals(contents)
    files = contents.values.each_with_index.to_h { |content, i| ["bad#{i}.tmx", content] }
    load_each(files, "level").zip(contents.keys) do |(name, message), words|
      assert_match(/\AIOError: .*#{name}/, message)
      assert_includes message, words
    end
  end
end
