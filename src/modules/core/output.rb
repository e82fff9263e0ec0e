module GMR
  module Internal
    # What $stdout and $stderr are. Both are flushed by line, and both show in the console.
    class Stream
      attr_accessor :sync

      def initialize(name, &writer)
        @name = name
        @writer = writer
        @sync = true
      end

      def write(*objects)
        text = objects.map(&:to_s).join
        @writer.call(text)
        text.bytesize
      end

      def print(*objects)
        write(*objects)
        nil
      end

      def puts(*objects)
        lines = objects.flatten.map(&:to_s)
        lines << "" if lines.empty?
        print(*lines.map { |line| line.end_with?("\n") ? line : "#{line}\n" })
      end

      def printf(template, *values)
        print(format(template, *values))
      end

      def <<(object)
        write(object)
        self
      end

      def flush
        self
      end

      def inspect
        "#<IO:<#{@name}>>"
      end
    end
  end
end

STDOUT = $stdout = GMR::Internal::Stream.new("STDOUT") { |text| GMR::Internal.write(text) }
STDERR = $stderr = GMR::Internal::Stream.new("STDERR") { |text| GMR::Internal.write_error(text) }

module Kernel
  def puts(*objects)
    $stdout.puts(*objects)
  end

  def print(*objects)
    $stdout.print(*objects)
  end

  def printf(template, *values)
    $stdout.printf(template, *values)
  end

  def p(*objects)
    objects.each { |object| $stdout.puts(object.inspect) }
    objects.size <= 1 ? objects.first : objects
  end

  def warn(*objects)
    $stderr.puts(*objects) unless objects.empty? # rubocop:disable Style/StderrPuts
  end
end
