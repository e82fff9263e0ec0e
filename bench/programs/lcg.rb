# Is put before each program, so that every Ruby draws the same numbers.
class Lcg
  def initialize(seed)
    @state = seed
  end

  def int(limit)
    @state = @state * 16_807 % 2_147_483_647
    @state % limit
  end

  def float
    int(1_000_000) / 1_000_000.0
  end
end
