test "sequences" do
  hero = Transform2D.new
  steps = []
  timed = lambda do |words, color, &wait|
    from = Time.elapsed
    wait.call
    steps << [words, color, from, Time.elapsed]
  end
  question = Class.new(Scene) { define_method(:init) { Timer.after(1.25) { SceneManager.pop(:yes) } } }
  Sequence.start do |s|
    timed.call("s.wait(0.5)", BLUE) { s.wait(0.5) }
    timed.call("s.await(tween)", GREEN) { s.await(Tween.to(hero, :x, 400, duration: 1)) }
    timed.call("s.call(question), until it pops", GOLD) { s.call(question.new) }
    timed.call("s.await(tween)", GREEN) { s.await(Tween.to(hero, :x, 900, duration: 1)) }
  end
  step 80, dt: 0.05

  place = ->(seconds) { 24 + seconds * 176 }
  figure "sequences", 176 do
    4.times do |second|
      line([[place[second], 12], [place[second], 142]], RULE, 1)
      note("#{second} s", place[second], 158, align: :center)
    end
    steps.each_with_index do |(words, color, from, to), row|
      chip(words, place[from], 16 + row * 32, place[to] - place[from], color)
    end
  end
end
