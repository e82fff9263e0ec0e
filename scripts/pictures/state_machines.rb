test "state machine" do
  figure "state-machine", 170 do
    { "idle" => [40, 0, "animate :idle"],
      "air" => [490, 10, "animate :jump\nenter { … }"] }.each do |name, (x, frame, lines)|
      panel(x, 20, 190, 130)
      chip("state :#{name}", x, 20, 190, BLUE, height: 28)
      fox(frame, x + 12, 76)
      note(lines, x + 80, lines.include?("\n") ? 90 : 98, :white)
    end
    arrow([8, 85], [38, 85])
    arrow([236, 66], [484, 66], GOLD)
    note("the action :jump is pressed,\nif @stamina > 0", 360, 32, GOLD, align: :center)
    arrow([484, 112], [236, 112], GREEN)
    note("trigger(:land)", 360, 130, GREEN, align: :center)
  end
end
