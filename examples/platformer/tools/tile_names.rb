# The order of the tiles in tiles.png, eight to a row. A ground tile's number is the sum of its
# open sides: 1 for the top, 2 left, 4 right.
TILES = [*(0..7).map { |open| :"ground#{open}" },
         :rise, :under_rise, :fall, :under_fall, :buried0, :buried1, :brass, :brass_slope,
         :plank_left, :plank, :plank_right, :spikes, :sign, :deep_water, :vine0, :vine1,
         *(0..7).map { |frame| :"water#{frame}" },
         *(0..7).map { |kind| :"plant#{kind}" }].freeze
