input_context :driving do |i|
  i.left %i[a left], gamepad: %i[left_stick_left dpad_left]
  i.right %i[d right], gamepad: %i[left_stick_right dpad_right]
  i.up %i[w up], gamepad: %i[left_stick_up dpad_up]
  i.down %i[s down], gamepad: %i[left_stick_down dpad_down]
  i.aim_left gamepad: :right_stick_left
  i.aim_right gamepad: :right_stick_right
  i.aim_up gamepad: :right_stick_up
  i.aim_down gamepad: :right_stick_down
  i.fire :space, mouse: :left, gamepad: %i[right_trigger a]
  i.pause %i[escape p], gamepad: :start
end

input_context :menu do |i|
  i.back %i[escape p], gamepad: %i[b start]
end
