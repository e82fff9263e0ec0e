require_relative "../../support/cli_case"
require_relative "maps"

# Maps whose cells are not squares, where they meet collision, bodies and light.
class LatticesTest < CliTest
  include Maps

  LATTICES = [%w[isometric y odd], %w[staggered y odd], %w[hexagonal y even], %w[hexagonal x odd]].freeze
  # Tile 0 fills its cell. Tile 1 is a box of 8 by 6 pixels, just left of the middle.
  TILES = '<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>' \
          '<tile id="1"><objectgroup><object x="8" y="9" width="8" height="6"/></objectgroup></tile>'.freeze
  PRELUDE = <<~RUBY.freeze
    def load_walls(name = "map.tmx")
      Graphics.pixels_per_unit = 1
      Level.load(name).tap(&:solidify).layers[0]
    end

    def hit(center, from)
      (Area.raycast(center + from, center - from).point - center).round.to_a.map(&:to_i)
    end
  RUBY

  LATTICES.each do |kind, axis, index|
    lattice = { orientation: kind, staggeraxis: axis, staggerindex: index, hexsidelength: 12, tilewidth: 32,
                tileheight: 24, width: 5, height: 5 }

    define_method("test_tile_shapes_lie_and_flip_in_their_cells_when #{kind} #{axis}") do
      write_map(lattice, 0)
      assert_in_game ["[[-8, 0], [0, 0], [-4, -3]]", "[[0, 0], [8, 0], [4, -3]]"] * 2, <<~RUBY
        walls = load_walls
        [[2, 2], [1, 1]].product([false, true]).each do |(x, y), flip|
          center = walls.fill(-1).set(x, y, 1, flip_x: flip).cell_center(x, y)
          side = Vec2.new(flip ? 4 : -4, 0)
          p [hit(center, Vec2.new(-40, 0)), hit(center, Vec2.new(40, 0)),
             (Area.raycast(center + side - [0, 40], center + side).point - center).round.to_a.map(&:to_i)]
        end
      RUBY
    end

    define_method("test_a_body_lands_on_a_tile_and_never_enters_a_ring_of_cells_when #{kind} #{axis}") do
      write_map(lattice, 2)
      assert_in_game ["[-4, -5, true]", "[[2, 2]]"], <<~RUBY, frames: 260
        def init
          @walls = load_walls
          @center = @walls.cell_center(2, 2)
          @body = Body.new(Area.new(@hero = Transform2D.new(position: @center + [-4, -30]), Circle.new(0, 0, 2)))
          Physics.gravity = [0, 900]
          @cells = []
        end

        def update(_dt)
          if Time.frame == 30
            p [*(@hero.position - @center).round.to_a.map(&:to_i), @body.grounded?]
            @walls.fill(0).set(2, 2, -1)
            Physics.gravity = [0, 0]
          elsif Time.frame > 30
            @body.velocity = Vec2.new(600, 0).rotated(Time.frame / 8 * 77)
            @cells |= [@walls.cell_at(@hero.position)]
            p @cells if Time.frame == 260
          end
        end
      RUBY
    end

    define_method("test_cells_and_shapes_cast_shadows_as_they_now_are_when #{kind} #{axis}") do
      write_map(lattice, 1)
      assert_in_game ["[false, false, true]", "[false, true, true]", "[true, true, true]"], <<~RUBY, frames: 4
        def init
          @walls = load_walls
          @camera = Camera.new(target: @walls.cell_center(2, 2), view_height: 600)
          @lighting = Lighting.new(ambient: :black)
          Light.new(Transform2D.new(position: @camera.target - [60, 0]), radius: 300, softness: 0)
        end

        def update(_dt)
          p([0, 14, 60].map { |y| Graphics.capture[460, 300 + y].first > 20 }) if Time.frame > 1
          @walls.set(2, 2, [0, 1, -1, -1][Time.frame - 1])
        end

        def draw
          @camera.use { [Graphics.draw_rect(-500, -500, 1000, 1000, :white), @lighting.draw] }
        end
      RUBY
    end

    # The chunk starts at an odd column and row, so its first cell is one of the other kind.
    define_method("test_an_infinite_map_lies_as_a_finite_one_when #{kind} #{axis}") do
      write_map(lattice, 1)
      chunks = '<chunk x="-3" y="-5" width="1" height="1">0</chunk><chunk x="2" y="2" width="1" height="1">1</chunk>'
      body = %(#{tileset('tiles.png', TILES, size: [32, 24])}<layer><data encoding="csv">#{chunks}</data></layer>)
      asset("endless.tmx", tmx(body, infinite: 1, **lattice))
      assert_in_game ["true", "[5, 7]", "true", "[0, -12]"], <<~RUBY
        endless = load_walls("endless.tmx")
        finite = Level.load("map.tmx").layers[0]
        p(finite.each_cell.all? { |x, y| finite.cell_points(x, y) == endless.cell_points(x + 3, y + 5) })
        p endless.cell_at(finite.cell_center(2, 2)), endless.solid?(5, 7), hit(finite.cell_center(2, 2), Vec2.new(0, -40))
      RUBY
    end
  end

  private

  def write_map(lattice, middle)
    asset("tiles.png", mottled(64, 24))
    gids = Array.new(25) { |i| i == 12 ? middle : 0 }
    asset("map.tmx", tmx(tileset("tiles.png", TILES, size: [32, 24]) + layer(gids, size: [5, 5]), **lattice))
  end

  def assert_in_game(expected, source, frames: 1)
    assert_equal expected, assert_ran(play(PRELUDE + source, frames: frames)).lines
  end
end
