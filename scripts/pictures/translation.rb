test "translation" do
  figure "translation", 150 do
    files = { "pt-BR.json" => GOLD, "pt.json" => GREEN, "en.json" => BLUE }
    files.each_with_index do |(name, color), index|
      x = 170 + (index * 186)
      panel(x, 12, 166, 126)
      label(name, x + 83, 30)
      chip(["Bora jogar", "Sair", "Credits"][index], x + 12, 48 + (index * 30), 142, color)
      arrow([130, 60 + (index * 30)], [x + 8, 60 + (index * 30)], color)
      note(%w[menu.play menu.quit menu.credits][index], 120, 60 + (index * 30), color, align: :right)
    end
  end
end
