# Reads Ogg Opus: the decoder's files of libopus, in plain C, and opusfile without its HTTP.
gmr_fetch(opus)
gmr_fetch(opusfile)
set(opus_api opus opus_decoder opus_multistream opus_multistream_decoder)
set(opus_celt bands celt celt_decoder celt_lpc cwrs entcode entdec entenc kiss_fft laplace mathops mdct
    modes pitch quant_bands rate vq)
set(opus_silk CNG LPC_analysis_filter LPC_fit LPC_inv_pred_gain NLSF2A NLSF_decode NLSF_stabilize
    NLSF_unpack PLC bwexpander bwexpander_32 code_signs dec_API decode_core decode_frame decode_indices
    decode_parameters decode_pitch decode_pulses decoder_set_fs gain_quant init_decoder lin2log log2lin
    pitch_est_tables resampler resampler_private_AR2 resampler_private_IIR_FIR
    resampler_private_down_FIR resampler_private_up2_HQ resampler_rom shell_coder sort stereo_MS_to_LR
    stereo_decode_pred sum_sqr_shift table_LSF_cos tables_LTP tables_NLSF_CB_NB_MB tables_NLSF_CB_WB
    tables_gain tables_other tables_pitch_lag tables_pulses_per_block)
set(opusfile_files info internal opusfile stream)
list(TRANSFORM opus_api REPLACE ".+" "${opus_SOURCE}/src/\\0.c")
list(TRANSFORM opus_celt REPLACE ".+" "${opus_SOURCE}/celt/\\0.c")
list(TRANSFORM opus_silk REPLACE ".+" "${opus_SOURCE}/silk/\\0.c")
list(TRANSFORM opusfile_files REPLACE ".+" "${opusfile_SOURCE}/src/\\0.c")

add_library(opus STATIC ${opus_api} ${opus_celt} ${opus_silk} ${opusfile_files})
# SILK is many small files, which compile faster as one.
set_source_files_properties(${opus_silk} PROPERTIES UNITY_GROUP silk)
set_target_properties(opus PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(opus SYSTEM PUBLIC "${opus_SOURCE}/include" "${opusfile_SOURCE}/include")
target_include_directories(opus PRIVATE "${opus_SOURCE}/celt" "${opus_SOURCE}/silk")
target_compile_definitions(opus PRIVATE OPUS_BUILD OPUS_EXPORT= VAR_ARRAYS HAVE_LRINTF OP_HAVE_LRINTF
                           OP_SMALL_FOOTPRINT)
target_compile_options(opus PRIVATE -w -ffunction-sections -fdata-sections)
target_link_libraries(opus PUBLIC ogg)
gmr_offer(opus LINK opus)
