# Rows 30 high in a view 100 high, with a button below it.
def show_rows(count, lazy:, **options)
  @pressed = []
  @declared = 0
  show_ui do |ui|
    row = lambda do |i|
      @declared += 1
      ui.button("Row #{i}", id: i, height: 30, autofocus: i == 0) { @pressed << i }
    end
    ui.column(width: 200) do
      if lazy
        ui.scroll(height: 100, count: count, row_height: 30, **options, &row)
      else
        ui.scroll(height: 100, **options) { count.times(&row) }
      end
      ui.button("Below", id: :below, height: 30) { @pressed << :below }
    end
  end
end

def top_of(id)
  UI.find(id).rect.y
end

{ "a scroll" => false, "a scroll with a count" => true }.each do |name, lazy|
  test "#{name} follows the focus, which leaves only at its end" do
    show_rows(8, lazy: lazy)
    tap_keys(*[:down] * 5)
    assert_equal [5, 70], [UI.focus, top_of(5)]
    tap_pad(*[:dpad_down] * 3)
    assert_equal :below, UI.focus
    tap_keys :up, :home
    assert_equal [0, 0], [UI.focus, top_of(0)]
    tap_keys :page_down
    assert_equal 3, UI.focus
    tap_keys :end
    assert_equal [7, 70], [UI.focus, top_of(7)]
  end

  test "#{name} loses none of the keys that come in one frame" do
    show_rows(100, lazy: lazy)
    [[*[:down] * 9, :enter], %i[end up enter], %i[home enter]].each do |keys|
      play_input keys.map { |key| "key_down #{key}, key_up #{key}" }.join(", ")
      step 10
    end
    assert_equal [9, 98, 0], @pressed
  end

  test "#{name} moves by the wheel and by its thumb, and hides what is out of view" do
    show_rows(100, lazy: lazy)
    click 50, 110
    play_input "mouse_move 50 50, mouse_wheel -1000"
    assert_equal [[:below], 70], [@pressed, top_of(99)]
    play_input "mouse_move 197 95, mouse_down left", "mouse_move 197 -50", "mouse_up left"
    assert_equal [[:below], 0], [@pressed, top_of(0)]
  end

  test "#{name} is dragged and flung by a finger, which then presses nothing" do
    show_rows(100, lazy: lazy)
    play_input "touch_down 0 50 80", "touch_move 0 50 50", "touch_move 0 50 20"
    assert_equal 0, top_of(2)
    play_input "touch_up 0"
    step 5
    play_input "touch_down 0 50 50", "touch_up 0"
    assert_empty @pressed
    play_input "touch_down 0 50 50", "touch_up 0"
    assert @pressed.size == 1 && @pressed[0] > 5, @pressed.inspect
  end

  test "#{name} goes to a new scroll_to, and then leaves the player alone" do
    show_rows(100, lazy: lazy)
    show_rows(100, lazy: lazy, scroll_to: 60)
    assert_equal 70, top_of(60)
    play_input "mouse_move 50 50, mouse_wheel 1000"
    assert_equal 0, top_of(0)
  end
end

test "a million rows declare only those in view, and keep the focus that is scrolled away" do
  show_rows(1_000_000, lazy: true)
  tap_keys :down
  @declared = 0
  play_input "mouse_move 50 50, mouse_wheel -1000000"
  assert_equal [70, 1], [top_of(999_999), UI.focus]
  assert @declared < 12, @declared.to_s
  tap_keys :down
  assert_equal [2, 0], [UI.focus, top_of(2)]
  show_rows(2, lazy: true)
  assert_equal [0, 30], [UI.focus, top_of(1)]
end

test "a scroll of plain text takes the focus itself, so that keys can read it" do
  show_ui do |ui|
    ui.column do
      ui.scroll(id: :story, height: 100, autofocus: true) { 6.times { |i| ui.label("Line #{i}", height: 30) } }
      ui.button("Close")
    end
  end
  tap_keys :down, :down
  assert_equal [:story, 70], [UI.focus, top_of("Line 5")]
  tap_keys :down
  assert_equal "Close", UI.focus
end

test "a scroll can run along x, in either direction of writing" do
  %i[en he].each do |locale|
    I18n.locale = locale
    show_ui do |ui|
      ui.scroll(id: locale, along: :x, width: 100) do
        5.times { |i| ui.button(i, id: [locale, i], width: 60, autofocus: i == 0) }
      end
    end
    tap_keys(*[locale == :en ? :right : :left] * 2)
    assert_equal locale == :en ? 40 : 700, UI.find([locale, 2]).rect.x
  end
end

test "a finger that moves along a slider slides it, and one that moves across it scrolls" do
  values = []
  show_ui do |ui|
    ui.scroll(width: 400, height: 100) do
      9.times do |i|
        ui.slider("S", 0, id: i, height: 30) do |value|
          values << value
        end
      end
    end
  end
  play_input "touch_down 0 300 80", "touch_move 0 303 50"
  step 30
  play_input "touch_up 0"
  assert_equal [[], 0], [values, top_of(1)]
  play_input "touch_down 0 300 50", "touch_move 0 500 60", "touch_up 0"
  assert_equal [[1.0], 0], [values, top_of(1)]
end
