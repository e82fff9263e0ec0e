test "the top context and the global actions answer" do
  input { |i| i.mute :enter }
  input_context(:menu) { |i| i.confirm :enter }
  input_context(:play) { |i| i.jump :enter }
  answering = -> { %i[mute confirm jump].select { |action| Input.action_down?(action) } }
  send_input("key_down enter")
  step
  assert_equal %i[mute], answering.call
  Input.push_context(:play)
  assert_equal %i[mute jump], answering.call
  Input.push_context(:menu, blocks_global: true)
  assert_equal %i[confirm], answering.call
  Input.pop_context
  assert_equal %i[mute jump], answering.call
end

test "the context stack can be read and replaced" do
  assert_nil Input.pop_context.current_context
  Input.push_context(:play).push_context(:menu)
  assert_equal :menu, Input.current_context
  assert Input.has_context?(:play)
  Input.set_context(:cutscene)
  refute Input.has_context?(:play)
  assert_nil Input.pop_context.current_context
  assert_nil Input.push_context(:play).set_context(nil).current_context
end

test "a slip in a context's name is refused" do
  input_context(:menu) { |i| i.confirm :enter }
  assert_refused("mneu", "menu") { Input.push_context(:mneu) }
  assert_nil Input.current_context
end

test "one key opens and closes a menu, once for each press" do
  input { |i| i.open :escape }
  input_context(:menu) { |i| i.close :escape }
  Input.on(:open) { Input.push_context(:menu, blocks_global: true) }
  Input.on(:close) { Input.pop_context }
  polled = []
  on_update { polled << (Input.action_pressed?(:open) || Input.action_pressed?(:close)) }
  contexts = Array.new(3) do
    ["key_down escape", "key_up escape"].each { |line| send_input(line) }
    step
    Input.current_context
  end
  assert_equal [:menu, nil, :menu], contexts
  assert_equal [false] * 3, polled
end

test "setting the context that is active hides no press" do
  input_context(:play) { |i| i.jump :space }
  Input.set_context(:play)
  send_input("key_down space")
  step
  assert Input.set_context(:play).action_pressed?(:jump)
end

test "a scene's context leaves the stack from wherever it is" do
  SceneManager.load(Class.new(Scene) { input_context :play }.new)
  Input.push_context(:dialogue)
  SceneManager.pop
  assert_equal :dialogue, Input.current_context
  assert_nil Input.pop_context.current_context
end

test "a context that was pushed over a scene's is still on top after a pause" do
  play, pause = %i[play pause].map { |name| Class.new(Scene) { input_context name } }
  SceneManager.load(play.new)
  Input.push_context(:dialogue)
  SceneManager.push(pause.new)
  assert_equal [:pause, false], [Input.current_context, Input.has_context?(:play)]
  SceneManager.pop
  assert_equal %i[dialogue play], [Input.current_context, Input.pop_context.current_context]

  Input.push_context(:dialogue)
  SceneManager.push(Scene.new)
  assert_nil Input.pop_context.pop_context.current_context
  SceneManager.pop
  assert_equal :play, Input.current_context
end
