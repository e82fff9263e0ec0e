test "camera" do
  Graphics.pixels_per_unit = 16
  level = Level.load("maps/forest.tmx")
  hero = Animator.load("images/fox.json", Transform2D.new(x: 13.2, y: 11.8)).play(:idle).sprite
  world = lambda do
    %w[trees plants hazards ground].each { |name| level.layer(name).draw }
    hero.draw
  end
  camera = Camera.new(target: [16, 12], view_height: 7, viewport_size: [280, 196])
  screen = Canvas.new(280, 196).clear("#3a3260").draw_to do
    camera.use { world.call }
    Graphics.draw_text("Level 1", 10, 8, 22, :white)
  end
  map = Camera.new(target: [16, 12], offset: [204, 120], view_height: 250 / 16.0)

  figure "camera", 250 do
    panel(12, 12, 384, 196)
    Graphics.clip(12, 12, 384, 196) { map.use { world.call } }
    seen = camera.visible_bounds
    left, top = map.world_to_screen([seen.x, seen.y]).to_a
    right, bottom = map.world_to_screen([seen.right, seen.bottom]).to_a
    line([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]], GOLD)
    arrow([right + 12, top + 20], [right + 12, bottom], GOLD)
    arrow([right + 12, top + 20], [right + 12, top], GOLD)
    note("view_height", right + 20, 120, GOLD)
    Graphics.draw_circle(*map.world_to_screen(camera.target).to_a, 4, GOLD)
    note("target", 204, 104, GOLD, align: :center)
    arrow([400, 110], [424, 110])
    screen.draw(428, 12)
    note("The world, in units, and a camera on it", 204, 228, align: :center)
    note("The screen: the text is outside the camera", 568, 228, align: :center)
  end
end
