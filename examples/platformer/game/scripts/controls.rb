input do |i|
  i.left %i[a left], gamepad: %i[left_stick_left dpad_left]
  i.right %i[d right], gamepad: %i[left_stick_right dpad_right]
  i.jump %i[space w up], gamepad: :a
  i.pause %i[escape p], gamepad: :start
end
