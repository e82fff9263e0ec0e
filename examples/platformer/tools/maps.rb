# Turns forest.txt and wheel.txt into Tiled maps: ruby examples/platformer/tools/maps.rb
# This replaces any changes that were made to the maps in Tiled.

require "fileutils"
require_relative "tile_names"

ASSETS = File.join(__dir__, "../game/assets")
TREES = TILES.size + 1 # the first number of the second tileset
MIRROR = 1 << 31
FLIP = 1 << 30

def tag(name, *children, **attributes)
  opening = [name, *attributes.compact.map { |key, value| %(#{key}="#{value}") }].join(" ")
  lines = children.flatten.compact.flat_map { |child| child.lines(chomp: true) }
  return "<#{opening}/>" if lines.empty?

  ["<#{opening}>", *lines.map { |line| " #{line}" }, "</#{name}>"].join("\n")
end

def save(name, xml)
  FileUtils.mkdir_p("#{ASSETS}/maps")
  File.write("#{ASSETS}/maps/#{name}", %(<?xml version="1.0" encoding="UTF-8"?>\n#{xml}\n))
end

def gid(name)
  TILES.index(name.to_sym) + 1
end

def image(name)
  width, height = File.binread("#{ASSETS}/images/#{name}.png").unpack("@16NN")
  tag(:image, source: "../images/#{name}.png", width: width, height: height)
end

def tile(name, index)
  kind = { /ground|under|buried|rise|fall|brass/ => :solid, /plank/ => :platform,
           /spikes|water/ => :hazard }.find { |names, _| names.match?(name) }&.last
  slope = { rise: "0,16 16,0 16,16", brass_slope: "0,16 16,0 16,16", fall: "0,0 16,16 0,16" }[name]
  frames = Array.new(8) { |i| tag(:frame, tileid: index + i, duration: 120) } if name == :water0
  outline = slope && tag(:object, tag(:polygon, points: slope), id: 1, x: 0, y: 0)
  kind && tag(:tile, tag(:properties, tag(:property, name: kind, type: :bool, value: true)),
              outline && tag(:objectgroup, outline), frames && tag(:animation, frames), id: index)
end

# A drawing of a level in letters, and the parts of a map that come from it.
class Plan
  def initialize(name)
    @rows = File.readlines(File.join(__dir__, "#{name}.txt"), chomp: true)
    @width = @rows.map(&:size).max
    @ids = 0
  end

  # Beyond the sides and the bottom, the edge goes on.
  def at(x, y)
    @rows[y.clamp(0, @rows.size - 1)][x.clamp(0, @width - 1)] || " "
  end

  def earth?(x, y)
    "#/\\".include?(at(x, y))
  end

  # The block gives each cell's tile number, or nil.
  def layer(name)
    rows = Array.new(@rows.size) do |y|
      Array.new(@width) { |x| yield(at(x, y), x, y) || 0 }.join(",")
    end
    tag(:layer, tag(:data, rows.join(",\n"), encoding: :csv),
        id: @ids += 1, name: name, width: @width, height: @rows.size)
  end

  def picture(name, x, y, parallax, repeat: 1)
    tag(:imagelayer, image(name), id: @ids += 1, name: name, offsetx: x, offsety: y,
                                  parallaxx: parallax[0], parallaxy: parallax[1], repeatx: repeat)
  end

  def things
    cells = @rows.each_index.flat_map { |y| Array.new(@width) { |x| [x, y] } }.sort
    tag(:objectgroup, cells.map { |x, y| thing(at(x, y), x * 16 + 8, y * 16) },
        id: @ids += 1, name: :things)
  end

  def map(*layers)
    tag(:map, tag(:tileset, firstgid: 1, source: "tiles.tsx"),
        tag(:tileset, firstgid: TREES, source: "trees.tsx"), layers,
        version: "1.8", orientation: :orthogonal, renderorder: "right-down", width: @width,
        height: @rows.size, tilewidth: 16, tileheight: 16,
        nextlayerid: @ids + 1, nextobjectid: @ids + 1)
  end

  private

  # Most things are points. One that travels is a line, from where it starts to where it turns.
  def thing(letter, x, top)
    type, down, route = {
      "F" => [:Fox, 16], "L" => [:Lantern, 16], "G" => [:Den, 16], "o" => [:Coin, 8],
      "W" => [:Wheel, 8], "B" => [:Beetle, 16, "40,0"], "M" => [:Raft, 0, "144,0"],
      "V" => [:Raft, 0, "0,-80"]
    }[letter]
    shape = route ? tag(:polyline, points: "0,0 #{route}") : tag(:point)
    type && tag(:object, shape, id: @ids += 1, type: type, x: x, y: top + down)
  end
end

def ground(plan, x, y)
  return gid(:under_rise) if plan.at(x, y - 1) == "/"
  return gid(:under_fall) if plan.at(x, y - 1) == "\\"

  open = [[0, -1, 1], [-1, 0, 2], [1, 0, 4]].sum do |dx, dy, bit|
    plan.earth?(x + dx, y + dy) ? 0 : bit
  end
  return gid("buried#{rand(2)}") | [0, MIRROR].sample | [0, FLIP].sample if open == 0 && rand < 0.3

  gid("ground#{open}")
end

def plank(plan, x, y)
  return gid(:plank_left) unless plan.at(x - 1, y) == "="

  gid(plan.at(x + 1, y) == "=" ? :plank : :plank_right)
end

srand(5)
tiles = TILES.each_with_index.map { |name, index| tile(name, index) }
save "tiles.tsx", tag(:tileset, image(:tiles), tiles,
                      name: :tiles, tilewidth: 16, tileheight: 16,
                      tilecount: tiles.size, columns: 8)
save "trees.tsx", tag(:tileset, tag(:tileoffset, x: -32, y: 0), image(:trees),
                      name: :trees, tilewidth: 80, tileheight: 96, tilecount: 2, columns: 2)

forest = Plan.new(:forest)
save "forest.tmx", forest.map(
  forest.picture(:sky, 0, -120, [0, 0]),
  forest.picture(:moon, 70, -122, [0.01, 0.01], repeat: 0),
  forest.picture(:mountains, 0, -4, [0.08, 0.08]),
  forest.picture(:far_forest, 0, 48, [0.22, 0.22]),
  forest.picture(:near_forest, 0, 78, [0.45, 0.45]),
  forest.layer(:trees) { |letter, x| TREES + x % 2 if letter == "T" },
  forest.layer(:plants) do |letter, x, y|
    next gid(:sign) if letter == ">"
    next gid("vine#{x % 2}") if letter == "=" && rand < 0.6

    gid("plant#{rand(8)}") if " Fo".include?(letter) && forest.at(x, y + 1) == "#" && rand < 0.75
  end,
  forest.layer(:hazards) do |letter, x, y|
    next gid(:spikes) if letter == "^"

    gid(forest.at(x, y - 1) == "~" ? :deep_water : :water0) if letter == "~"
  end,
  forest.layer(:ground) do |letter, x, y|
    case letter
    when "#" then ground(forest, x, y)
    when "=" then plank(forest, x, y)
    when "/" then gid(:rise)
    when "\\" then gid(:fall)
    end
  end,
  forest.things
)

# One slope tile serves all four ways round, by Tiled's flips.
wheel = Plan.new(:wheel)
save "wheel.tmx", wheel.map(
  wheel.picture(:wheel, 0, 0, [1, 1], repeat: 0),
  wheel.layer(:ground) do |letter, x, y|
    next gid(:brass) if letter == "#"
    next unless wheel.earth?(x, y)

    hangs = y > 0 && wheel.at(x, y - 1) == "#"
    gid(:brass_slope) | (hangs ? FLIP : 0) | (hangs == (letter == "/") ? MIRROR : 0)
  end,
  wheel.things
)
