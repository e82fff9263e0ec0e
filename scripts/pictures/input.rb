test "input" do
  questions = %i[key_down? key_pressed? key_released?]
  answers = []
  game.define_singleton_method(:update) do |_dt|
    answers << questions.map { |question| Input.send(question, :space) }
  end
  events = { 2 => %w[key_down], 6 => %w[key_up], 9 => %w[key_down key_up] }
  (1..11).each do |frame|
    events.fetch(frame, []).each { |event| send_input("#{event} space") }
    step
  end
  frames = answers.dup

  figure "input", 176 do
    note("frame", 14, 20)
    note("the key", 14, 54)
    line([[136, 44], [170, 44], [170, 64], [378, 64], [378, 44], [516, 44], [516, 64], [536, 64],
          [536, 44], [704, 44]], :white)
    note("held", 274, 50, align: :center)
    note("a quick tap", 544, 58)
    questions.each_with_index do |question, row|
      y = 80 + row * 29
      label(question, 14, y + 12, align: :left)
      frames.each_with_index do |frame, i|
        x = 136 + i * 52
        note(i + 1, x + 24, 20, align: :center) if row == 0
        frame[row] ? chip("true", x, y, 48, [BLUE, GREEN, GOLD][row]) : panel(x, y, 48, 24)
      end
    end
  end
end
