test "a key is looked for in the locale, its language, and then the default" do
  assert_equal [:en, :en, "Play"], [I18n.locale, I18n.default_locale, I18n.t("menu.play")]
  I18n.locale = "pt_br"
  assert_equal :"pt-BR", I18n.locale
  assert_equal(["Bora jogar", "Sair", "No coins"],
               [I18n.t("menu.play"), I18n.t(:"menu.quit"), I18n.t("coins", count: 0)])
  I18n.locale = :sv
  I18n.default_locale = :pl
  assert_equal "Graj", I18n.translate("menu.play")
  assert_equal %i[en pl pt pt-BR], I18n.locales
end

test "a null translation falls back" do
  I18n.locale = :pl
  assert_equal "Quit", I18n.t("menu.quit")
end

test "a missing key gives the key and one warning" do
  output = capture_output { 3.times { assert_equal "menu.gone", I18n.t("menu.gone") } }
  assert_equal ["warning: no translation of menu.gone in en\n"], output.lines
  assert_equal [true, false], [I18n.exists?("menu.play"), I18n.exists?("menu.gone")]
end

test "a count picks the form by the rule of the language that has the text" do
  I18n.locale = "pl-PL"
  assert_equal(["0 monet", "1 moneta", "3 monety", "22 monety", "112 monet", "1.5 monety"],
               [0, 1, 3, 22, 112, 1.5].map { |count| I18n.t("coins", count: count) })
  I18n.locale = :ru
  assert_equal "21 lives", I18n.t("lives", count: 21)
  assert_equal(%w[uma outras], %w[pt-BR pt-PT].map { |tag| (I18n.locale = tag) && I18n.t("lives", count: 0) })
end

test "plural rules of several families" do
  { "ar" => { 0 => :zero, 2 => :two, 103 => :few, 11 => :many, 100 => :other },
    "fr" => { 0 => :one, 1.5 => :one, 2 => :other, 1_000_000 => :many },
    "en" => { 1 => :one, -1 => :one, 1.0 => :other, 1e30 => :other },
    "ru" => { 21 => :one, 11 => :many, 24 => :few, 2.5 => :other },
    "cs" => { 4 => :few, 5 => :other, 0.5 => :many },
    "ja" => { 1 => :other } }.each do |tag, forms|
    forms.each { |count, form| assert_equal form, GMR::Internal::Plurals.form(tag, count), "#{count} in #{tag}" }
  end
end

test "a value is never read as a placeholder" do
  assert_equal 'Hello, %{name} \0 %{count}!', I18n.t("greeting", name: '%{name} \0 %{count}', count: 2)
  assert_silent { assert_equal "Hello, %{name}!", I18n.t("greeting") }
  assert_output(/greeting in en has %\{name\}/) { I18n.t("greeting", nmae: "Ana") }
end

test "lists and groups come as copies" do
  I18n.t("days")[0] << "!"
  I18n.t("menu.play") << "!"
  assert_equal [%w[Mon Tue], { play: "Play", quit: "Quit" }], [I18n.t("days"), I18n.t("menu")]
end

test "the direction follows the language or its script" do
  assert_equal([true, true, false, true, false],
               %w[ar he-IL sd-Deva az-Arab en].map { |tag| (I18n.locale = tag) && I18n.right_to_left? })
end

test "mistakes are refused, and change nothing" do
  assert_refused("pt-BR", "../en") { I18n.locale = "../en" }
  assert_refused("String or Symbol") { I18n.locale = nil }
  assert_refused("count", "finite") { I18n.t("coins", count: Float::NAN) }
  assert_refused("key") { I18n.t(3) }
  assert_equal :en, I18n.locale
end
