test "lighting" do
  rows = ["##############################",
          "####......#########.......####",
          "##..........######..........##",
          "#.....#.......###.....#......#",
          "#.............###............#",
          "#........##..............#...#",
          "#...#....##..................#",
          "#.............###....##......#",
          "##............###............#",
          "##.....#.....#####..........##",
          "####........########......####",
          "##############################"]
  map = Tilemap.from_rows(Texture.load("images/tiles.png"), 16, 16, rows, legend: { "#" => 14 })
  map.define_tile(14, solid: true)
  Graphics.pixels_per_unit = 16
  Area.new(Transform2D.new, map)
  barrel = Area.new(Transform2D.new(x: 11.5, y: 3), Circle.new(0, 0, 0.45), solid: true)
  lamps = [Light.new(Transform2D.new(x: 7, y: 5.7), radius: 10, color: "#ffb060", intensity: 2),
           Light.new(Transform2D.new(x: 26.5, y: 8.5), radius: 7, color: "#60b0ff", intensity: 1.8, softness: 1),
           Light.new(Transform2D.new(x: 15.5, y: 6.2, rotation: -18), radius: 14, intensity: 1.8, cone: 50)]
  lighting = Lighting.new(ambient: "#1c1e30")
  camera = Camera.new(target: [15, 6], view_height: 12)

  figure "lighting", 288 do
    camera.use do
      12.times do |y|
        30.times { |x| Graphics.draw_rect(x, y, 1, 1, (x + y).even? ? "#8c8782" : "#827d7a") }
      end
      Graphics.draw_circle(*barrel.transform.position, 0.45, "#a5683a")
      rows.each_with_index do |row, y|
        row.each_char.with_index do |cell, x|
          next unless cell == "#"

          Graphics.draw_rect(x, y, 1, 1, "#6d6470")
          [0.04, 0.54].each { |down| Graphics.draw_rect(x + 0.04, y + down, 0.92, 0.42, "#c2b6ae") }
        end
      end
      lighting.draw
      lamps.each { |lamp| Graphics.draw_circle(*lamp.transform.position, 0.15, :white) }
    end
  end
end
