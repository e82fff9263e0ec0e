test "tilemap" do
  rows = ["##########",
          "#..#.....#",
          "#..#.###.#",
          "#....#...#",
          "#.##.#.#.#",
          "##########"]
  sheet = Texture.load("images/tiles.png")
  map = Tilemap.from_rows(sheet, 16, 16, rows, legend: { "#" => 14 }).define_tile(14, solid: true)
  way = map.path([1, 1], [6, 4])

  figure "tilemap", 236 do
    sheet.draw_pro(0, 0, 128, 48, 140, 108, 256, 96, 0)
    line([[204, 92], [236, 92], [236, 124], [204, 124], [204, 92]], :white)
    note('"#" => 14', 220, 44, :white, align: :center)
    note("A sheet, numbered row by row", 140, 220, align: :center)
    arrow([284, 108], [364, 108])
    note("from_rows", 324, 90, align: :center)
    panel(380, 12, 320, 192)
    map.draw(Transform2D.new(x: 380, y: 12, scale_x: 2, scale_y: 2))
    points = way.map { |x, y| [396 + x * 32, 28 + y * 32] }
    line(points[0..-2], GREEN)
    arrow(*points.last(2), GREEN)
    Graphics.draw_circle(*points.first, 5, GREEN)
    note("A map, and its path([1, 1], [6, 4])", 540, 220, align: :center)
  end
end
