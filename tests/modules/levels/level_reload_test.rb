require_relative "../../support/live_game"
require_relative "maps"

# What a save in the editor does to a level that is being played.
class LevelReloadTest < LiveGameTest
  include Maps

  MAIN = <<~RUBY.freeze
    def init
      @inits = (@inits || 0) + 1
      @level = Level.load(PATH)
      @layers = @level.layers
      @objects = @level.objects
    end

    def update(_dt) = probe
    def draw = (@level.draw unless @areas)
    def ground_at(x) = Area.raycast([x, -1], [x, 20])&.point&.y&.round(3)
  RUBY

  def launch_with(map)
    copy_assets
    script "PATH = 'maps/#{map}'\n#{MAIN}"
    launch
    ask "1"
  end

  def edit(name, before, after)
    content = File.read(path("game/assets/maps/#{name}"), encoding: "UTF-8")
    assert_includes content, before
    asset("maps/#{name}", content.sub(before, after))
  end

  def test_a_world_follows_its_file_its_maps_and_its_project
    launch_with "town/town.world"
    ask "@all = Level.load_all(PATH); @house = @level.group(:House); @house.visible = false"
    edit "town/town.world", '"x": 96', '"x": 120'
    assert_becomes 5.0, "@all[1].transform.x"
    edit "town/town.tiled-project", '"value": 3', '"value": 4'
    assert_becomes 4, "@objects[0][:health]"
    edit "town/square.tmx", 'class="Building"', 'class="Ruin"'
    assert_becomes true, "@house.type == 'Ruin' && @house.layers.none?(&:visible?)"
    edit "town/ground.tsx", '"Sand"', '"Snow"'
    assert_becomes 15, "@level.tilesets[0].terrains.include?('Snow') && @layers[0].paint(1, 1, :Snow).get(1, 1)"
  end

  def test_the_levels_of_a_world_come_back_together_after_a_bad_save
    launch_with "town/town.world"
    ask "@all = Level.load_all(PATH); @names = @all.map(&:name); @reloads = 0"
    ask "@all.each { |level| level.on_reload { @reloads += 1 } }.size"
    edit "town/town.world", '"x": 96', '"x": "far"'
    assert_reports "far"
    edit "town/town.world", '"x": "far"', '"x": 120'
    assert_becomes true, "@reloads == @all.size && @all.map(&:name) == @names && @all[1].transform.x == 5"
  end

  def test_a_map_that_changes_its_orientation_collides_in_its_new_shape
    launch_with "town/isometric.tmx"
    ask "@level.solidify.size"
    assert_becomes 1.0, "ground_at(3)"
    edit "town/isometric.tmx", '"isometric"', '"staggered"'
    assert_becomes 0.5, "ground_at(4)"
  end

  def test_a_map_changes_in_place_and_keeps_what_the_game_has_set
    launch_with "room.tmx"
    ask "@layers[0].define_tile(7, water: true).alpha = 0.25; @objects[1].visible = false"
    ask "@objects[0].transform"
    edit "room.tmx", "0,0,0,3,", "8,0,0,3,"
    assert_becomes true, "@layers[0].water?(0, 1)"
    edit "room.tmx", 'x="36"', 'x="72"'
    assert_becomes 3.0, "@objects[0].transform.x"
    assert_equal "[1, 0.25, false, true, true]", ask(<<~RUBY)
      [@inits, @layers[0].alpha, @objects[1].visible?, @level.layers == @layers,
       @level.objects == @objects]
    RUBY
    assert_empty err
  end

  def test_collision_follows_the_map_its_tileset_and_its_template
    launch_with "room.tmx"
    ask "@areas = @level.solidify"
    edit "room.tmx", 'x="192" y="24"', 'x="192" y="48"'
    assert_becomes 2.0, "ground_at(7.75)"
    ask "@areas.find { |area| area.shape.is_a?(Rect) }.destroy"
    edit "room.tmx", 'x="192" y="48"', 'x="192" y="24"'
    assert_becomes 1.0, "@objects[3].y"
    assert_equal "3.0", ask("ground_at(7.75)")
    edit "room.tmx", 'type="Solid"', ""
    assert_becomes 3.0, "ground_at(7.75)"
    edit "coin.tx", "shiny", "solid"
    assert_becomes 0.5, "ground_at(4.25)"
    edit "tiles.tsx", 'value="true"', 'value="false"'
    assert_becomes nil, "ground_at(0.5)"
    assert_equal "true", ask("Area.raycast([5.25, 1.5], [5.25, 3]).area.equal?(@areas[0])")

    ask "GMR.destroy(self)"
    edit "room.tmx", 'name="door"', 'name="gate" type="Solid"'
    assert_becomes "gate", "@objects[3].name"
    assert_equal "0", ask("System.stats[:areas]")
    assert_empty err
  end

  def test_a_bad_save_leaves_the_level_until_a_file_cures_it
    launch_with "room.tmx"
    edit "room.tmx", "../halves.png", "late.png"
    assert_reports "late.png"
    assert_equal "24", ask("@level.layer('Sky').texture.width")
    asset("maps/late.png", mottled(5, 5))
    assert_becomes 5, "@level.layer('Sky').texture.width"
  end

  def test_an_image_with_a_colour_key_swaps_its_pixels_and_spares_the_cells
    asset("maps/keyed.png", png(8, 8) { [255, 0, 0, 255] })
    asset("maps/keyed.tmx", tmx(tileset("keyed.png", key: "ff00ff") + layer([0] * 6)))
    launch_with "keyed.tmx"
    ask "@layers[0].set(0, 0, 0)"
    asset("maps/keyed.png", png(8, 8) { |x| x < 4 ? [0, 255, 0, 255] : [255, 0, 255, 255] })
    shot = nil
    wait_until("the new pixels") do
      ask "System.screenshot('shot.png'); 1"
      ask "1"
      (shot = Picture.new(path("game/data/shot.png")))[1, 1] == [0, 255, 0]
    end
    assert_equal [0, 0, 0], shot[6, 1]
  end

  def test_a_separate_ldtk_level_reloads
    launch_with "world.ldtk"
    ask "@cave = Level.load(PATH, 'Cave')"
    edit "world/Cave.ldtkl", '"t": 1', '"t": 5'
    assert_becomes 5, "@cave.layers[0].get(1, 1)"
  end
end
