input_context :walking do |i|
  i.left %i[a left], gamepad: %i[left_stick_left dpad_left]
  i.right %i[d right], gamepad: %i[left_stick_right dpad_right]
  i.up %i[w up], gamepad: %i[left_stick_up dpad_up]
  i.down %i[s down], gamepad: %i[left_stick_down dpad_down]
  i.act %i[space enter], mouse: :right, gamepad: :a
  i.journal %i[escape tab], gamepad: :start
end
