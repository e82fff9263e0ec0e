module GMR
  module Internal
    # Which form a count takes in each language, by the cardinal rules of Unicode's CLDR 49.
    module Plurals
      FORMS = %i[zero one two few many other].freeze

      # A count as it is written, with CLDR's names: `n` is its size, `i` its whole part, `f` the digits
      # after the point, `t` those without the zeros at their end, and `v` how many there are. 1.0 has one.
      class Count
        attr_reader :n, :i, :f, :t, :v

        def initialize(number)
          whole, decimals = number.to_s.delete_prefix("-").split(".")
          @i = whole.to_i
          @f = decimals.to_i
          @t = decimals ? decimals.sub(/0+\z/, "").to_i : 0
          @v = decimals ? decimals.size : 0
          @n = @f == 0 ? @i : number.to_f.abs
        end

        def one?
          i == 1 && v == 0
        end

        def millions?
          v == 0 && i != 0 && i % 1_000_000 == 0
        end

        # The digits that the Balkan and Sorbian languages go by, before or after the point.
        def last_digits
          (v == 0 ? i : f) % 100
        end
      end

      # A rule is given a Count, and answers nil for :other.
      RULES = {} # rubocop:disable Style/MutableConstant

      class << self
        def form(tag, number)
          rule = RULES[tag] || RULES[LanguageTag.language(tag)] || RULES["en"]
          # So large or small a Float is written with an exponent, and has no digits to go by.
          (rule.call(Count.new(number)) unless number.to_s.include?("e")) || :other
        end

        private

        def rule(languages, &block)
          languages.split.each { |language| RULES[language] = block }
        end

        # As in CLDR, a range holds only whole numbers.
        def within?(number, range)
          number.is_a?(Integer) && range.cover?(number)
        end

        # The East Slavic pattern: 1, 21, 31 are one, 2 to 4 and 22 to 24 are few, and the teens are neither.
        def by_last_digit(number)
          return if within?(number % 100, 11..14)

          number % 10 == 1 ? :one : (:few if within?(number % 10, 2..4))
        end

        def by_value(number, forms)
          forms.find { |_, values| values.any? { |value| number.is_a?(Integer) && value === number } }&.first # rubocop:disable Style/CaseEquality
        end
      end

      rule("bm bo dz hnj id ig ii ja jbo jv jw kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi " \
           "und wo yo yue zh") { nil }
      rule("ast de en et fi fy ia ie io lij nl sc sv sw ur yi") { |c| :one if c.one? }
      rule("af an asa az bal bem bez bg brx ce cgg chr ckb dv ee el eo eu fo fur gsw ha haw hu jgo jmc ka kaj " \
           "kcg kk kkj kl ks ksb ku ky lb lg mas mgo ml mn mr nah nb nd ne nn nnh no nr ny nyn om or os pap ps " \
           "rm rof rwk saq sd sdh seh sn so sq ss ssy st syr ta te teo tig tk tn tr ts ug uz ve vo vun wae xh " \
           "xog") { |c| :one if c.n == 1 }
      rule("ak bho csw guw ln mg nso pa ti wa") { |c| :one if within?(c.n, 0..1) }
      rule("am as bn doi fa gu hi kn kok pcm tg vi zu") { |c| :one if c.i == 0 || c.n == 1 }
      rule("ff hy kab") { |c| :one if c.i <= 1 }
      rule("da") { |c| :one if c.n == 1 || (c.t != 0 && c.i <= 1) }
      rule("si") { |c| :one if within?(c.n, 0..1) || (c.i == 0 && c.f == 1) }
      rule("tzm") { |c| by_value(c.n, one: [0..1, 11..99]) }
      rule("ceb fil tl") { |c| :one unless [4, 6, 9].include?(c.last_digits % 10) }
      rule("is") { |c| :one if by_last_digit(c.t == 0 ? c.i : c.t) == :one }
      rule("mk") { |c| :one if by_last_digit(c.last_digits) == :one }

      rule("fr pt") { |c| c.i <= 1 ? :one : (:many if c.millions?) }
      rule("es") { |c| c.n == 1 ? :one : (:many if c.millions?) }
      rule("ca gl it lld pt-PT scn vec") { |c| c.one? ? :one : (:many if c.millions?) }
      rule("mo ro") { |c| c.one? ? :one : (:few if c.v != 0 || c.n == 0 || within?(c.n % 100, 1..19)) }

      rule("ru uk") { |c| by_last_digit(c.i) || :many if c.v == 0 }
      rule("be") { |c| by_last_digit(c.n) || :many if c.f == 0 }
      rule("pl") do |c|
        next unless c.v == 0
        next :one if c.i == 1

        by_last_digit(c.i) == :few ? :few : :many
      end
      rule("bs hr sh sr") { |c| by_last_digit(c.last_digits) }
      rule("cs sk") { |c| c.v == 0 ? by_value(c.i, one: [1], few: [2..4]) : :many }
      rule("dsb hsb") { |c| by_value(c.last_digits, one: [1], two: [2], few: [3, 4]) }
      rule("sl") { |c| c.v == 0 ? by_value(c.i % 100, one: [1], two: [2], few: [3, 4]) : :few }

      rule("lt") do |c|
        next :many if c.f != 0

        by_value(c.n % 10, one: [1], few: [2..9]) unless within?(c.n % 100, 11..19)
      end
      rule("sgs") { |c| c.n == 2 ? :two : RULES["lt"].call(c) }
      rule("lv prg") do |c|
        next :zero if c.n % 10 == 0 || within?(c.n % 100, 11..19) || (c.v == 2 && within?(c.f, 11..19))

        :one if c.n % 10 == 1 || c.f % 10 == 1
      end

      rule("ar ars") do |c|
        by_value(c.n, zero: [0], one: [1], two: [2]) || by_value(c.n % 100, few: [3..10], many: [11..99])
      end
      rule("he iw") { |c| c.v == 0 ? by_value(c.i, one: [1], two: [2]) : (:one if c.i == 0) }
      rule("mt") do |c|
        by_value(c.n, one: [1], two: [2], few: [0]) || by_value(c.n % 100, few: [3..10], many: [11..19])
      end
      rule("shi") { |c| c.i == 0 ? :one : by_value(c.n, one: [1], few: [2..10]) }
      rule("blo cv ksh") { |c| by_value(c.n, zero: [0], one: [1]) }
      rule("lag") { |c| c.n == 0 ? :zero : (:one if c.i <= 1) }
      rule("iu naq sat se sma smi smj smn sms") { |c| by_value(c.n, one: [1], two: [2]) }

      rule("cy") { |c| by_value(c.n, zero: [0], one: [1], two: [2], few: [3], many: [6]) }
      rule("ga") { |c| by_value(c.n, one: [1], two: [2], few: [3..6], many: [7..10]) }
      rule("gd") { |c| by_value(c.n, one: [1, 11], two: [2, 12], few: [3..19]) }
      rule("gv") { |c| c.v == 0 ? by_value(c.i % 10, one: [1], two: [2]) || (:few if c.i % 20 == 0) : :many }
      rule("br") do |c|
        next :many if c.n != 0 && c.n % 1_000_000 == 0

        by_value(c.n % 10, one: [1], two: [2], few: [3, 4, 9]) unless [1, 7, 9].include?(c.i % 100 / 10)
      end
      rule("kw") do |c|
        thousands = c.n % 1000 == 0 && by_value(c.n % 100_000, two: [1000..20_000, 40_000, 60_000, 80_000])
        by_value(c.n, zero: [0], one: [1]) || thousands || by_value(c.n % 1_000_000, two: [100_000]) ||
          by_value(c.n % 20, many: [1], two: [2], few: [3])
      end
    end
  end
end
