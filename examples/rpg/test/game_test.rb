def bag_with(*items)
  items + [nil] * (Adventure::HAND + 1 - items.size)
end

def middle_of(id)
  (UI.find(id).rect.center * Window.height / Window.ui_height).round.to_a.join(" ")
end

def choose(*ids)
  ids.each do |id|
    click id
    tick 2
  end
end

test "a quest that is refused can be taken later" do
  start_with(position: Vec2.new(20.6, 20.2))
  tap_pad :a, :a, :dpad_right, :a
  assert_equal :wait, scene.line
  hear_out
  assert_empty adventure.quests
  talk_to :maren
  tap_pad :start
  choose :quests
  assert UI.find("The stolen Ember")
end

test "a sword is dragged into the hand, and the keys walk again afterwards" do
  start_with(bag: bag_with("potion", "sword"))
  choose :journal
  ["mouse_move #{middle_of([:slot, 1])}", "mouse_down left", "mouse_move #{middle_of([:slot, 8])}",
   "mouse_up left"].each do |line|
    send_input line
    tick 2
  end
  assert adventure.armed?
  choose :back
  hold :down
  tick 4
  assert world.hero.position.y > 19
end

test "a slime comes round a pillar, and a hero with no hearts wakes in the village" do
  start_with(place: :cave, position: Vec2.new(31.5, 21.6), hearts: 1)
  enemies.each { |enemy| world.place.remove(enemy) }
  world.place.add(Enemy.new(:slime, [30.9, 18.4]))
  play_until("the fainting", 6) { adventure.place == :village }
  assert_equal Adventure::HEARTS, adventure.hearts
end

test "a slot keeps the game and its picture, and a damaged one does not load" do
  File.write_text("saves/3.json", "{")
  start_with(place: :cave, position: Cave::DOORSTEP, bag: bag_with("potion"), quests: { "ember" => "open" })
  saved = adventure.serialize
  choose :journal, :save, [:save, 2], :back, :title, :load
  assert_equal([true, false, true], (1..3).map { |number| UI.find([:save, number]).disabled? })
  assert UI.find("Cannot be read")
  assert_equal 192, Image.load("saves/2.png", root: :data).width
  choose [:save, 2]
  assert_equal saved, adventure.serialize
end

test "the language is chosen in the options, and both have every text" do
  tick 2
  choose :options
  tap_pad :dpad_down, :dpad_down, :dpad_down, :dpad_right
  assert UI.find("Opciones")
  assert_equal "es", Storage["settings.locale"]
  keys = %w[en es].map { |tag| File.read_json("locales/#{tag}.json", root: :assets).transform_values(&:keys) }
  assert_equal(*keys)
end

test "a held mouse button walks, and so does the stick on a touch screen" do
  start_with
  send_input "mouse_move 160 170"
  send_input "mouse_down left"
  tick 4
  send_input "mouse_up left"
  assert world.hero.position.y > 19
  send_input "touch_down 0 160 90"
  send_input "touch_up 0"
  tick 2
  x, y = (world.touch_controls.stick_center * Window.height / Window.ui_height).round
  send_input "touch_down 0 #{x} #{y}"
  send_input "touch_move 0 #{x + 20} #{y}"
  tick 4
  assert world.hero.position.x > 25
end

[[390, 844], [844, 390]].each do |width, height|
  test "every menu fits a screen of #{width} by #{height}" do
    Window.set_size(width, height)
    I18n.locale = :es
    start_with
    screen = Rect.new(0, 0, Window.ui_width, Window.ui_height)
    { Journal.new(adventure, nil) => [:bag, [:slot, 8], :title, :back], Slots.new => [[:save, 1], :back],
      Options.new => %i[language back], Naming.new => %i[name back], Ending.new(adventure) => [:title],
      Dialogue.new(:pim, :soup, %i[help refuse], "Ana") => ["Pim", "Las buscaré.", "Todavía no."] }.each do |menu, ids|
      SceneManager.push(menu)
      tick
      ids.each { |id| assert screen.contains?(UI.find(id).rect), "#{id} of #{menu.class} is off the screen" }
      SceneManager.pop
    end
  end
end

test "leaving the window opens the journal" do
  start_with
  send_input "focus_lost"
  tick
  assert_instance_of Journal, scene
end
