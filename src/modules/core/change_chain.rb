module GMR
  module Internal
    # Words for a chain of scene or state changes that does not end.
    module ChangeChain
      LONGEST_SHOWN = 12

      # "a -> b -> a" for the last round of the loop that `steps` ends in.
      def self.last_loop(steps)
        start = steps[0...-1].rindex(steps.last) || 0
        round = steps.drop(start)
        round = ["...", *round.last(LONGEST_SHOWN)] if round.size > LONGEST_SHOWN
        round.join(" -> ")
      end
    end
  end
end
