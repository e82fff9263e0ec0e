def show_bag
  @drops = []
  show_ui do |ui|
    ui.row do
      ui.button("Sword", drag: [:sword], autofocus: true, width: 100, height: 50)
      ui.button("Potion", drag: [:potion], width: 100) { @drops << :drunk }
      ui.panel(id: :chest, width: 100, on_drop: ->(item) { @drops << item }) { ui.label("Chest") }
      ui.custom(id: :locked, width: 100, disabled: true, on_drop: ->(_) { @drops << :locked })
    end
  end
end

test "the mouse and a finger drag a payload to where it can be dropped" do
  show_bag
  [250, 350, 700].each do |x|
    play_input "mouse_move 50 25, mouse_down left", "mouse_move #{x} 25", "mouse_up left"
    play_input "touch_down 0 150 25", "touch_move 0 #{x} 25", "touch_up 0"
  end
  click "Potion"
  step
  assert_equal [[:sword], [:potion], :drunk], @drops
end

test "keys and a pad pick up, carry and drop" do
  show_bag
  tap_keys :enter, :right, :right, :enter
  tap_pad :dpad_left, :y, :dpad_right, :a
  assert_equal [[:sword], [:potion]], @drops
end

test "Escape gives a drag up, and so does the going of what is dragged" do
  show_bag
  tap_keys :enter, :escape, :left, :enter
  play_input "mouse_move 50 25, mouse_down left", "mouse_move 250 25"
  show_ui { |ui| ui.panel(width: 400, height: 50, on_drop: ->(item) { @drops << item }) }
  play_input "mouse_up left"
  assert_empty @drops
end

test "what is dragged is drawn under the pointer" do
  show_ui { |ui| ui.custom(drag: 1, width: 20, height: 20) { |rect| Graphics.draw_rect(*rect.to_a, "#ff0000") } }
  play_input "mouse_move 10 10, mouse_down left", "mouse_move 410 310"
  assert_pixel "#ff0000", 410, 310
end
