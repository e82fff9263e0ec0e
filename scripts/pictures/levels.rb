test "level" do
  Graphics.pixels_per_unit = 16
  level = Level.load("maps/forest.tmx")
  level.solidify
  Camera.current = camera = Camera.new(target: [22.5, 10.5], view_height: 15)
  Debug.draw_areas = true

  figure "level", 240 do
    camera.use { level.draw }
    panel(0, 0, WIDTH, 240, [18, 20, 31, 110])
    named = []
    level.objects.each do |object|
      x, y = camera.world_to_screen(object.position).to_a
      Graphics.draw_circle(x, y, 4, GOLD)
      note(object.type, x, y - 16, GOLD, align: :center) unless named.include?(object.type)
      named << object.type
    end
  end
end
