# All that a saved game holds.
class Adventure
  include Serializable

  HEARTS = 5
  # The last place in the bag is the hero's hand.
  HAND = 8

  serializable do
    field :name, default: "Wren"
    field :place, default: :village
    field :position, type: Vec2, default: Vec2.new(24.4, 18.5)
    field :hearts, default: HEARTS
    field :bag, default: [nil] * (HAND + 1)
    field :quests, default: {}
    field :deeds, default: []
    field :slimes, default: 0
  end

  def done?(deed)
    deeds.include?(deed)
  end

  def armed?
    bag[HAND] == "sword"
  end

  # Whether there was room.
  def take(item)
    slot = bag.first(HAND).index(nil)
    bag[slot] = item if slot
    !slot.nil?
  end

  def give(item)
    bag.map! { |held| held unless held == item }
  end

  def swap(from, to)
    bag[from], bag[to] = bag.values_at(to, from)
  end

  def use(slot)
    if bag[slot] == "sword"
      swap(slot, HAND)
    elsif bag[slot] == "potion" && hearts < HEARTS
      bag[slot] = nil
      self.hearts = HEARTS
      Look.sound(:found).play
    end
  end
end
