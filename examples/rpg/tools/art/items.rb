# What goes in the bag, and the pieces of the interface.
ITEM_COLORS = { "w" => 0xffffff, "s" => STONE[3], "S" => STONE[2], "b" => WOOD[2], "B" => WOOD[1], "y" => FLAME[2],
                "Y" => FLAME[3], "o" => FLAME[1], "r" => 0xe0483e, "R" => 0x9c2c44, "c" => 0x6ff0dc,
                "C" => 0x30a8b0, "p" => 0xf4ead0 }.freeze
{
  sword: %w[..........ww .........wsS ........wsS. .......wsS.. ......wsS... ..y..wsS.... ..yywsS..... ...ysS......
            ...byy...... ..bB.yy..... ybB......... yy..........],
  potion: %w[...bb... ...BB... ..ssss.. ...sS... ..srrS.. .rwrrrR. rwrrrrRR rrrrrrRR rrrrrRRR .RRRRRR.],
  glowcap: %w[...cccc... .ccwcccwC. cwccccccCC ccccwccCCC .CCCCCCCC. ....pp.... ....ps.... ...ppss...],
  ember: %w[....o... ...oo... ..ooyo.. .ooyyo.o .oyYyooo ooyYYyoo oyYwwYyo oyYwwYyo .oyYYyo. ..oooo..],
  heart: %w[.rr...rr. rwrr.rrrR rrrrrrrrR rrrrrrrRR .rrrrrRR. ..rrrRR.. ...rRR... ....R....],
  bag: %w[...BBBB... ..B....B.. .bbbbbbbb. bbbbbbbbbB bbbbyybbbB BBBByyBBBB bbbbbbbbbB bbbbbbbbBB .BBBBBBBB.]
}.each do |name, rows|
  paint(name, 16, 16) { |c| c.outlined(rows, ITEM_COLORS, 8 - rows[0].size / 2, 8 - rows.size / 2) }
end

paint("glow", 16, 16) { |c| c.fill(Shape.circle(8, 8, 4), 0xffffff, blur: 8) }

{ panel: [0x241a38, 0xd9a85a], button: [0x40305c, 0x66508a] }.each do |name, (inside, rim)|
  paint name, 16, 16 do |c|
    frame = Shape.box(0, 0, 16, 16, 3)
    c.flat(frame, INK).flat(frame.grow(-1), rim).flat(frame.grow(-2), inside)
  end
end
