test "text-markup" do
  Text.icons[:fox] = Sprite.new(Texture.load("images/fox.png"), Transform2D.new)
  Text.icons[:fox].source_rect = Rect.new(0, 0, 28, 20)
  sources = ["Take the [gold]sword[/] and [#f80]run[/]", "[b]Bold[/], [i]italic[/] and [size=34]big[/]",
             "[wave]Drifting away[/], [shake]afraid[/]", "A fox [icon=fox] at 3 [[m]"]
  figure "text-markup", 236 do
    sources.each_with_index do |source, row|
      note(source, 16, 28 + (row * 44))
      text = Text.markup(source, size: 24)
      text.draw(420, 40 + (row * 44) - text.height)
    end
    note("outline: 2, shadow: [0, 4]", 16, 204)
    panel(410, 182, 294, 44, BLUE)
    Text.new("Game over", size: 30, color: GOLD, outline: 2, shadow: [0, 4]).draw(420, 188)
  end
end

test "text-align" do
  figure "text-align", 190 do
    %i[left center right].each_with_index do |align, column|
      x = 30 + (column * 230)
      anchor = x + (column * 100)
      label("align: :#{align}", x + 100, 20, DIM)
      line([[anchor, 38], [anchor, 92]], GOLD)
      Graphics.draw_text("With no wrap,\non x", anchor, 44, 20, :white, align: align)
      panel(x, 110, 200, 62)
      line([[x, 110], [x, 172]], GOLD)
      Graphics.draw_text("With a wrap, in a box that starts at x", x, 120, 20, :white, align: align, wrap: 200)
    end
  end
end
