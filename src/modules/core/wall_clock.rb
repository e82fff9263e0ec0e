# The time of day comes through the engine, which records it.
class Time
  class << self
    def now
      seconds, microseconds = GMR::Internal.microseconds_now.divmod(1_000_000)
      time = __at(seconds, microseconds)
      GMR::Internal.follow_zone(time.utc_offset) ? __at(seconds, microseconds) : time
    end

    def new(*parts)
      parts.empty? && equal?(Time) ? now : super
    end
  end
end
