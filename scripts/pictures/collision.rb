test "collision" do
  Window.set_size(WIDTH, 250)
  Camera.current = camera = Camera.new(target: [12, 4.17], view_height: 250 / 30.0)
  Physics.gravity = [0, 30]
  ground = [[0.5, 6.5], [3, 6.5], [6, 5], [9, 5], [9, 7.5], [0.5, 7.5]]
  Area.new(Transform2D.new, Polygon.new(ground), solid: true)
  Area.new(Transform2D.new(x: 10.5, y: 3.6), Rect.new(0, 0, 3.5, 0.25), one_way: true)
  body = Body.new(Area.new(Transform2D.new(x: 1.2, y: 6.5), Rect.new(-0.35, -1, 0.7, 1)))
  trail = Array.new(140) do |frame|
    body.velocity_x = 5
    body.velocity_y = -14 if frame == 82
    step
    camera.world_to_screen(body.transform.position - [0, 0.5])
  end
  body.velocity = [0, 0]

  Area.new(Transform2D.new(x: 18, y: 2.4), Circle.new(0, 0, 1.2)).on_enter { nil }
  Area.new(Transform2D.new(x: 20, y: 2.4, rotation: 25), Rect.new(-1.3, -0.9, 2.6, 1.8))
  Area.new(Transform2D.new(x: 21.5, y: 6.3, scale_x: 1.6, rotation: -35), Circle.new(0, 0, 0.9))
  hit = Area.raycast([15, 6.8], [23, 5.8])
  Debug.draw_areas = true

  figure "collision", 250 do
    trail.each_slice(4) { |point, *| Graphics.draw_circle(*point.to_a, 2, :white) }
    point = camera.world_to_screen(hit.point)
    arrow(camera.world_to_screen([15, 6.8]).to_a, point.to_a, PINK)
    note("solid", 200, 176, BLUE)
    note("one_way", 338, 132, BLUE)
    note("the way of a body", 60, 122, :white)
    note("an overlap, with its normal", 570, 16, GOLD, align: :center)
    note("Area.raycast", 470, 178, PINK)
  end
end
