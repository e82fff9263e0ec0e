# The engine behind Regexp.
gmr_build(oniguruma -DBUILD_TEST=OFF -DINSTALL_DOCUMENTATION=OFF -DINSTALL_EXAMPLES=OFF
          -DENABLE_POSIX_API=OFF -DCMAKE_POLICY_VERSION_MINIMUM=3.5)
gmr_offer(oniguruma INCLUDE "${oniguruma_PREFIX}/include" LINK "${oniguruma_PREFIX}/lib/libonig.a"
          DEFINE ONIG_STATIC)
