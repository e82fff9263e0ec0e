module GMR
  module Internal
    # Gives the console `rewind`. A game's own method of that name wins.
    module ConsoleRewind
      def rewind(*arguments, **keywords, &block)
        return super if method(:rewind).super_method

        Internal.rewind(*arguments)
      end
    end
  end
end

extend GMR::Internal::ConsoleRewind # rubocop:disable Style/MixinUsage
