require "fileutils"

# A stretch of mono sound, for making the examples' effects and music.
#
#   Synth.tone(:square, 880..220, 0.2).lowpass(3000).save("shot.wav")
class Synth
  RATE = 22_050
  NOTES = %w[c c# d d# e f f# g g# a a# b].freeze
  WAVES = {
    sine: ->(phase) { Math.sin(phase * 2 * Math::PI) },
    triangle: ->(phase) { 4 * (phase % 1 - 0.5).abs - 1 },
    square: ->(phase) { phase % 1 < 0.5 ? 1 : -1 },
    saw: ->(phase) { 2 * (phase % 1) - 1 },
    noise: ->(phase) { (phase.floor * 2_654_435_761 % 65_521)**2 % 2003 / 1001.0 - 1 }
  }.freeze

  attr_reader :samples

  # The frequency of a note such as "a4" or "c#3".
  def self.pitch(note)
    440 * 2**((NOTES.index(note.chop) - 9) / 12.0 + note[-1].to_i - 4)
  end

  # `pitch` is in hertz, and a Range slides. The tone fades out, the sooner the larger `fade` is.
  def self.tone(wave, pitch, seconds, volume: 0.5, attack: 0.003, fade: 2)
    from, to = pitch.is_a?(Range) ? [pitch.begin, pitch.end] : [pitch, pitch]
    count = (seconds * RATE).round
    phase = 0.0
    new(Array.new(count) do |i|
      done = i.fdiv(count)
      phase += from * to.fdiv(from)**done / RATE
      WAVES.fetch(wave).call(phase) * volume * [i / (attack * RATE), 1].min * (1 - done)**fade
    end)
  end

  # One voice of a tune, with a word for each `step` seconds: a note, "-" to hold it, "." to rest.
  # The block makes each note from its pitch and its length.
  def self.melody(words, step)
    words = words.split
    words.each_with_index.with_object(new) do |(word, i), voice|
      next if %w[- .].include?(word)

      held = 1 + words.drop(i + 1).take_while { |later| later == "-" }.size
      voice.add(yield(pitch(word), held * step), at: i * step)
    end
  end

  # Plays `sound` at each "x" of a pattern such as "x...x.x.".
  def self.rhythm(pattern, step, sound)
    pattern.delete(" ").each_char.with_index.with_object(new) do |(beat, i), voice|
      voice.add(sound, at: i * step) if beat == "x"
    end
  end

  def initialize(samples = [])
    @samples = samples
  end

  # Mixes another sound into this one, from a time in seconds.
  def add(other, at: 0, volume: 1)
    start = (at * RATE).round
    samples.fill(0.0, samples.size...start + other.samples.size)
    other.samples.each_with_index { |sample, i| samples[start + i] += sample * volume }
    self
  end

  def +(other)
    Synth.new(samples.dup).add(other)
  end

  def lowpass(hertz)
    share = 1 - Math.exp(-2 * Math::PI * hertz / RATE)
    level = 0.0
    Synth.new(samples.map { |sample| level += (sample - level) * share })
  end

  def echo(seconds, volume)
    (1..3).reduce(Synth.new(samples.dup)) do |sum, n|
      sum.add(self, at: seconds * n, volume: volume**n)
    end
  end

  # Exactly this long, with what rings on past the end folded onto the start, so it has no seam.
  def looped(seconds)
    length = (seconds * RATE).round
    samples.each_slice(length).reduce(Synth.new([0.0] * length)) do |sum, part|
      sum.add(Synth.new(part))
    end
  end

  # Writes a WAV file, or for a name in .ogg a Vorbis one, which needs oggenc (vorbis-tools).
  def save(path)
    FileUtils.mkdir_p(File.dirname(path))
    return File.binwrite(path, to_wav) unless path.end_with?(".ogg")

    command = ["oggenc", "--quiet", "--quality=1", "--serial=1", "--output=#{path}", "-"]
    IO.popen(command, "wb") { |encoder| encoder.write(to_wav) }
    raise "oggenc could not write #{path}" unless Process.last_status.success?
  end

  def to_wav
    data = samples.map { |sample| (Math.tanh(sample) * 32_767).round }.pack("s<*")
    ["RIFF", 36 + data.bytesize, "WAVEfmt ", 16, 1, 1, RATE, RATE * 2, 2, 16, "data", data.bytesize]
      .pack("a4Va8VvvVVvva4V") + data
  end
end
