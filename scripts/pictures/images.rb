test "shapes" do
  figure "shapes", 270 do
    Graphics.antialias = true
    [%i[miter butt], %i[bevel square], %i[round round]].each_with_index do |(join, cap), i|
      Graphics.draw_polyline(Transform2D.new(x: 30 + i * 120, y: 35), [[0, 60], [35, 0], [70, 60]], "#ffcd57a0", 18,
                             join: join, cap: cap)
      note("#{join}, #{cap}", 65 + i * 120, 125, align: :center)
    end
    Graphics.draw_arc(430, 65, 38, -90, 150, GREEN, 12)
    Graphics.draw_arc(430, 65, 22, 0, 270, :white)
    Graphics.draw_pie(535, 65, 44, 30, 330, GOLD)
    Graphics.draw_rounded_rect(600, 25, 100, 80, 18, BLUE)
    Graphics.draw_rounded_rect_outline(610, 35, 80, 60, 10, PAPER, 3)
    [false, true].each_with_index do |smooth, i|
      Graphics.antialias = smooth
      place = Transform2D.new(x: 50 + i * 360, y: 190)
      Graphics.draw_circle(place, 26, PINK)
      Graphics.draw_circle_outline(place, 33, :white)
      Graphics.draw_rect_rotated(place.x + 80, 190, 48, 48, 12, BLUE)
      star = Array.new(10) { |k| Vec2.new(160, 0) + Vec2.from_angle(k * 36) * (k.even? ? 36 : 15) }
      Graphics.draw_polygon(place, star, GOLD)
      Graphics.draw_triangle(place, 210, 30, 225, -30, 250, 24, GREEN)
      Graphics.draw_line(place, 250, -30, 280, 30, :white)
      note("antialias = #{smooth}", place.x + 125, 248, align: :center)
    end
  end
end

test "images" do
  Graphics.antialias = true
  island = Image.new(80, 70)
  (80 * 70).times do |i|
    height = Mathf.noise(i % 80 / 22.0, i / 80 / 22.0, octaves: 4, seed: 7)
    band = [-0.2, 0, 0.06, 0.25].count { |level| height > level }
    island[i % 80, i / 80] = ["#23508c", "#3b7cc4", GOLD, GREEN, "#2f9e5f"][band]
  end
  map = Texture.from_image(island)
  grid = (0..16).to_a.product([0, 1])
  flag = Mesh.new(grid.map { |x, y| [x * 10, y * 110 + 12 * Math.sin(x / 2.0)] },
                  uvs: grid.map { |x, y| [x / 16.0, y] }, texture: map,
                  indices: (0..31).flat_map { |i| [i, i + 1, i + 2] })
  comet = Transform2D.new(x: 510, y: 82)
  trail = Trail.new(comet, life: 0.9, width: 18, color: GOLD, end_color: "#ff7aa800")
  60.times do |i|
    comet.position = Vec2.new(450, 82) + Vec2.from_angle(i * 7) * (30 + i * 0.5)
    step
  end

  figure "images", 190 do
    map.draw_ex(12, 12, 0, 2)
    flag.draw(190, 27)
    trail.draw
    Graphics.mask(-> { Graphics.draw_circle(630, 82, 68, :white) }) { map.draw_ex(550, 12, 0, 2) }
    { "Image" => 92, "Mesh" => 270, "Trail" => 450, "Graphics.mask" => 630 }.each do |name, x|
      note(name, x, 172, align: :center)
    end
  end
end
