test "callbacks run before update, on a press, a hold or a release" do
  log = []
  Input.map(:jump, :space)
  Input.on(:jump) { log << :pressed }
  %i[held released].each { |moment| Input.on(:jump, when: moment) { log << moment } }
  on_update { log << :update }
  send_input("key_down space")
  step(2)
  send_input("key_up space")
  step
  assert_equal %i[pressed held update held update released update], log
  assert_refused("presed", "pressed") { Input.on(:jump, when: :presed) { nil } }
  assert_refused("block") { Input.on(:jump) }
end

test "off takes an id or an action" do
  log = []
  Input.map(:jump, :space).map(:duck, :space)
  id = Input.on(:jump, when: :held) { log << 1 }
  Input.on(:jump, when: :held) { log << 2 }
  Input.on(:duck, when: :held) { log << 3 }
  assert_equal "#<Input::Callback 1, :jump when held>", id.inspect
  send_input("key_down space")
  Input.off(id).off(id)
  refute id.active?
  step
  Input.off(:jump)
  step
  assert_equal [2, 3, 3], log
  assert_refused("id from Input.on") { Input.off(nil) }
end

test "a callback may end and add callbacks" do
  log = []
  Input.map(:jump, :space)
  Input.on(:jump, when: :held) do
    Input.off(:jump)
    GC.start
    Input.on(:jump, when: :held) { log << :added }
  end
  Input.on(:jump, when: :held) { log << :ended }
  send_input("key_down space")
  step
  assert_equal [], log
  step
  assert_equal [:added], log
end

test "a callback is held until its owner is destroyed" do
  log = []
  Input.map(:jump, :space)
  listener = Object.new
  listener.instance_eval { Input.on(:jump, when: :held) { log << :jump } }
  GC.start
  send_input("key_down space")
  step
  GMR.destroy(listener)
  step
  assert_equal [:jump], log
end

test "an id can be stored, compared and printed, and its number serves for off" do
  Input.map(:jump, :space)
  first, second = Array.new(2) { Input.on(:jump) { nil } }
  assert_equal [:b, "1 2"], [{ first => :a, second => :b }[second.dup], "#{first} #{second}"]
  assert_equal [true, true, false, false], [first > 0, first == 1, first == second, first == :jump]
  assert_equal [first, second], [second, first, second.clone].uniq.sort
  Input.off(first.to_i).off(first.to_i)
  assert_equal [false, true], [first.active?, second.active?]
  assert_equal 3, Input.on(:jump) { nil }.to_i
end

test "a cancelled callback is not called" do
  Input.map(:fire, :f)
  shots = 0
  Input.on(:fire) { shots += 1 }.cancel
  press :f
  step
  assert_equal 0, shots
end
