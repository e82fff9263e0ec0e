require_relative "routine"

# The whole game, in order.
class Mission
  include Routine

  attr_reader :boss

  def initialize(battle)
    @battle = battle
  end

  def perform
    wave "Scouts" do
      darts 6, y: 110
      darts 6, y: 430
    end
    wave "Pickets" do
      spinners 170, 370
      wait 3
      darts 8, y: 70
    end
    wave "Blockade" do
      spinners 100, 270, 440
      [470, 70].each { |y| darts 8, y: y }
    end
    wave("The Warden") { @battle.enemies << (@boss = Warden.new(@battle)) }
    @battle.finish("The way is clear") if @battle.ship.alive?
  end

  private

  def wave(name)
    @battle.hud.announce(name)
    wait 1.5
    yield
    wait_until { @battle.enemies.empty? }
  end

  def darts(count, y:)
    count.times do
      @battle.enemies << Dart.new(@battle, y: y)
      wait 0.35
    end
  end

  def spinners(*heights)
    heights.each { |y| @battle.enemies << Spinner.new(@battle, y: y) }
  end
end
