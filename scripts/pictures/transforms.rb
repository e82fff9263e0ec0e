test "transforms" do
  arm = Transform2D.new(x: 45, y: 140, rotation: -50)
  forearm = Transform2D.new(parent: arm, x: 95, rotation: 45)
  hand = Transform2D.new(parent: forearm, x: 70, rotation: 55)
  wide = Transform2D.new(x: 360, y: 92, scale_x: 2)
  turned = Transform2D.new(parent: wide, rotation: 25).center_origin(54, 54)
  [arm, forearm, hand].each { |part| part.origin = [0, 9] }

  figure "transforms", 224 do
    ["Children hang from\ntheir parent's pivot", "A turned child shears\nunder an uneven scale",
     "The origin places a\ndrawing on its pivot"].each_with_index do |caption, i|
      panel(12 + i * 236, 12, 224, 156)
      note(caption, 124 + i * 236, 186, align: :center)
    end
    pivots = [arm, forearm, hand, wide]
    Graphics.draw_rect(arm, 95, 18, BLUE).draw_rect(forearm, 70, 18, GREEN)
    Graphics.draw_rect(hand, 45, 18, GOLD)
    Graphics.draw_rect(wide.x - 100, wide.y - 50, 200, 100, RULE).draw_rect(turned, 54, 54, GREEN)
    note("scale_x: 2", 360, 27, align: :center)

    { 536 => [0, 0], 652 => [24, 16] }.each do |x, origin|
      pivots << (place = Transform2D.new(x: x, y: 92))
      place.origin = origin
      Graphics.draw_rect(place, 48, 32, RULE)
      place.rotation = 40
      Graphics.draw_rect(place, 48, 32, BLUE)
      note("origin #{origin.join(', ')}", x == 536 ? 545 : x - 4, 40, align: :center)
    end
    pivots.each do |pivot|
      at = pivot.world_position.to_a
      Graphics.draw_circle(*at, 6, PAPER).draw_circle(*at, 4, :white)
    end
  end
end
