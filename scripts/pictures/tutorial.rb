test "tutorial" do
  source = File.read_text("tutorial.md", root: :assets).scan(/^```ruby\n(.*?)^```/m).last.first
  Window.set_size(480, 360)
  game.instance_eval(source)
  game.init
  hold :right
  step 12
  release :right
  step 160
  hold :left
  step 10
  assert_screenshot "tutorial", tolerance: 0.02
end
