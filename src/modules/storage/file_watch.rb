module GMR
  module Internal
    # A block that runs at the start of the frame after something has changed on the disk. Only
    # `gmr run` with a window looks for changes.
    class Watch < Task
      include Cancellable

      ALL = TaskList.new
      RUN = proc { |watch| watch.__run }

      def self.file_changed(root, path)
        ALL.each { |watch| watch.__notice(root.to_sym, path) }
      end

      def self.run_due
        ALL.each_that_runs(&RUN)
      end

      def initialize(root, path, block)
        super()
        @root = root
        @path = path
        @block = block
        __start
        ALL << self
      end

      def inspect
        "#<File::Watch #{@path.inspect}#{' (ended)' unless active?}>"
      end

      def __notice(root, path)
        __queue(path) if root == @root && (@path.empty? || path == @path || path.start_with?("#{@path}/"))
      end

      def __queue(argument)
        @due = (@due || []) | [argument]
      end

      def __run
        Internal.call_block(@due.shift, &@block) while @due&.any? && __runs?
      end
    end
  end

  module File
    class Watch < Internal::Watch
    end

    def self.watch(path, root: :assets, &block)
      raise ArgumentError, "File.watch: a block is needed" unless block

      Internal.unknown!("root", root, %i[assets data]) unless %i[assets data].include?(root)
      Watch.new(root, __normalize(path), block)
    end
  end
end
