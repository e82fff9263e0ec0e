require_relative "../../support/cli_case"
require_relative "maps"

# Paints with terrain sets, and reads the result off the screen. A tile is 3 by 3 pixels, each red
# where its Wang id has the second terrain.
class TerrainsTest < CliTest
  include Maps

  # The pixel for each place of a Wang id.
  PLACES = [[1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1], [0, 0]].freeze
  CORNERS = %w[01010101 02010101 02020101 02010201 02020201 02020202].freeze
  EDGES = %w[10101010 20101010 20201010 20102010 20202010 20202020].freeze

  def test_a_set_of_corners_is_turned_to_fit
    assert_painted CORNERS, 'rotate="1"', [[1, 1], [2, 2], [3, 1]], [1, 3, 5, 7]
  end

  def test_a_set_of_edges_is_turned_and_flipped_to_fit
    assert_painted EDGES, 'rotate="1" hflip="1"', [[1, 1], [2, 2], [3, 1], [2, 1]], [0, 2, 4, 6]
  end

  def test_a_set_that_may_only_be_mirrored_is_not_turned
    ids = %w[10101010 20101010 10201010 20202020]
    assert_painted ids, 'hflip="1" vflip="1"', [[1, 1], [3, 3]], [0, 2, 4, 6]
  end

  private

  # A side or a corner is red just where a painted cell has it, as seen from every cell that shares it.
  def assert_painted(ids, transformations, cells, places)
    write_map(ids, transformations)
    assert_ran play(<<~RUBY, "--screenshot", "shot.png")
      LEVEL = Level.load("map.tmx")
      #{cells}.each { |x, y| LEVEL.layers[0].paint(x, y, :Road) }
      def draw = LEVEL.draw
    RUBY
    shot = Picture.new(path("shot.png"))
    pixels = PLACES.values_at(*places)
    painted = cells.product(pixels).map { |(x, y), (dx, dy)| [(2 * x) + dx, (2 * y) + dy] }
    (0..4).to_a.product((0..4).to_a, pixels).each do |x, y, (dx, dy)|
      color = painted.include?([(2 * x) + dx, (2 * y) + dy]) ? [255, 0, 0] : [0, 0, 255]
      assert_equal color, shot[(3 * x) + dx, (3 * y) + dy], "pixel #{dx}, #{dy} of cell #{x}, #{y}"
    end
  end

  def write_map(ids, transformations)
    image = png(3 * ids.size, 3) do |x, y|
      place = PLACES.index([x % 3, y])
      place && ids[x / 3][place] == "2" ? [255, 0, 0, 255] : [0, 0, 255, 255]
    end
    asset("tiles.png", image)
    tiles = ids.each_with_index.map { |id, i| %(<wangtile tileid="#{i}" wangid="#{id.chars.join(',')}"/>) }
    set = %(<transformations #{transformations}/><wangsets><wangset name="Land">
            <wangcolor name="Grass"/><wangcolor name="Road"/>#{tiles.join}</wangset></wangsets>)
    body = tileset("tiles.png", set, size: [3, 3]) + layer([1] * 25, size: [5, 5])
    asset("map.tmx", tmx(body, width: 5, height: 5, tilewidth: 3, tileheight: 3))
  end
end
