#!/usr/bin/env bash
# usage: awkward_clips.sh DIR [clicks]
# Small, ordinary files of the kinds that players get wrong. Written for FFmpeg 5.1.
# With `clicks`, only the two files that test sync.
# Each comment gives the right result. Unless it says otherwise: 48 frames of 96x64 at 24 fps.
set -euo pipefail
mkdir -p "$1" && cd "$1"
ff() { ffmpeg -nostdin -v error -y "$@"; }
# `made ARGUMENTS` queues a file made from the test pattern, and `copied ARGUMENTS` a copy of
# plain.mp4. Each queue is one run of ffmpeg, which takes longer to start than to make a file.
from_source=() from_plain=()
made() { from_source+=(-threads 1 "$@"); }
copied() { from_plain+=(-c copy "$@"); }
source=(-f lavfi -i testsrc2=s=96x64:r=24:d=2)
click=(-f lavfi -i 'aevalsrc=if(eq(n\,48000)\,1\,0):s=48000:d=2')
h264=(-c:v libx264 -pix_fmt yuv420p)
vp9=(-c:v libvpx-vp9 -cpu-used 5 -g 16)
hidden=(-c:v libvpx -auto-alt-ref 1 -lag-in-frames 16 -b:v 60k)

# with_matrix TO A B C D: plain.mp4 under that display matrix, which FFmpeg 5.1 cannot write.
with_matrix() {
  local to=$1 header offset
  cp plain.mp4 "$to"
  header=$(LC_ALL=C grep -abo tkhd "$to" | tail -n 1 | cut -d: -f1)
  for offset in 44 48 56 60; do
    shift
    case $1 in 1) printf '\0\1\0\0' ;; -1) printf '\377\377\0\0' ;; *) printf '\0\0\0\0' ;; esac |
      dd of="$to" bs=1 seek=$((header + offset)) conv=notrunc status=none
  done
}
# cut_short FROM TO: the first six tenths of a file.
cut_short() { head -c $(($(stat -c %s "$1") * 6 / 10)) "$1" >"$2"; }

# The click sounds as frame 24 appears; in the second, a quarter of a second later.
ff "${source[@]}" "${click[@]}" "${h264[@]}" -c:a aac click.mp4
ff "${source[@]}" -itsoffset 0.25 "${click[@]}" "${h264[@]}" -c:a pcm_s16le click_late.mkv
if [[ ${2:-} == clicks ]]; then exit; fi

made "${h264[@]}" -g 250 -sc_threshold 0 one_keyframe.mp4
made "${h264[@]}" -g 12 -sc_threshold 0 plain.mp4
made "${h264[@]}" -x264-params open-gop=1:keyint=12:scenecut=0:bframes=3:b-adapt=0 open_gop.mp4
made -c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=12 open_gop_hevc.mp4
made "${h264[@]}" -bf 2 no_timestamps.avi
made "${vp9[@]}" -f webm webm_named.mp4
made -c:v mjpeg motion_jpeg.avi
made -c:v mjpeg -pix_fmt yuvj422p motion_jpeg_422.mov
made animated.gif
made -pix_fmt rgb24 -f apng animated.png
made -c:v ffv1 -pix_fmt bgra lossless_source.mkv
# 30 frames: 6 fps for a second, then 24.
made -vf "select='gte(n,24)+not(mod(n,4))'" -fps_mode vfr "${h264[@]}" variable_rate.mp4
# One clip of 12 frames, in numeric order.
mkdir -p sequence && made -frames:v 12 -start_number 995 sequence/frame_%d.png
# Shown 192x64, and 96x128.
made -vf setsar=2 "${h264[@]}" wide_pixels.mp4
made -vf setsar=1/2 "${h264[@]}" tall_pixels.mp4
# 97x65.
made -vf scale=97:65,setsar=1 "${vp9[@]}" odd_size.webm
made -vf scale=192:128 "${h264[@]}" -g 12 larger.h264

for layout in yuv420p10le yuv422p yuv444p yuvj420p; do
  made -c:v libx264 -g 12 -pix_fmt $layout $layout.mp4
done
for layout in yuv422p12le yuv444p16le yuv411p yuv440p bgr0 gbrp10le gray gray16le; do
  made -c:v ffv1 -pix_fmt $layout $layout.mkv
done
for layout in nv12 uyvy422; do made -c:v rawvideo -pix_fmt $layout $layout.nut; done
made -vf scale=out_range=full -color_range pc -c:v ffv1 -pix_fmt yuv440p full_range_440.mkv
made -vf scale=out_range=full -color_range pc "${vp9[@]}" full_range.webm
made -vf extractplanes=y -color_range tv -c:v ffv1 studio_grey.mkv
# Clear at the left, and opaque at the right.
fade="format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='255*X/(W-1)'"
made -vf "$fade" -c:v png alpha.mov
made "${hidden[@]}" -pass 1 -passlogfile passes -f null -
ff "${source[@]}" "${from_source[@]}"

ff -i alpha.mov "${vp9[@]}" -pix_fmt yuva420p alpha.webm \
  -c:v prores_ks -pix_fmt yuva444p10le alpha_prores.mov
ff -i lossless_source.mkv -c:v libwebp_anim -lossless 1 -quality 0 animated.webp
# Frames that are decoded and never shown, which VP8 puts in packets of their own.
mv passes-*.log passes-0.log
ff "${source[@]}" "${hidden[@]}" -pass 2 -passlogfile passes hidden_frames.webm
# Pure red, within 3 levels.
ff -f lavfi -i color=red:s=320x180:r=24:d=2,format=rgb24 -vf scale=out_color_matrix=bt709 \
  "${h264[@]}" -colorspace bt709 red_small_709.mp4
# It has a track, and no sound.
ff "${source[@]}" -f lavfi -i anullsrc -shortest "${h264[@]}" -c:a aac silent_track.mp4

copied -output_ts_offset 5 starts_late.mp4
copied transport_stream.ts
copied raw_stream.h264
copied plain.mkv
copied -movflags frag_keyframe+empty_moov fragmented.mp4
copied -movflags +faststart index_first.mp4
# 36 frames: the recording starts within a group, and those before the next key frame are lost.
copied -bsf:v 'noise=drop=lt(n\,5)' -copyinkf joined_late.ts
ff -i plain.mp4 "${from_plain[@]}"

# 43 frames, though the header says 48.
ff -ss 0.2 -i plain.mp4 -c copy trimmed.mp4
# 96 frames, the second half at 192x128.
cat raw_stream.h264 larger.h264 >size_change.h264
rm larger.h264 passes-0.log
# Each opens by its bare relative name.
cp plain.mp4 '2025-01-01-12:00:00_seed42_a cat.mp4'
cp plain.mp4 't2v_1280*720.mp4'
cp plain.mp4 '100%d é 日本語.mp4'

# Shown 96x64: upside down, and mirrored each way.
with_matrix rotated_180.mp4 -1 0 0 -1
with_matrix mirrored_x.mp4 -1 0 0 1
with_matrix mirrored_y.mp4 1 0 0 -1
# Shown 64x96: turned each way, and mirrored about each diagonal.
with_matrix rotated.mp4 0 -1 1 0
with_matrix rotated_270.mp4 0 1 -1 0
with_matrix transposed.mp4 0 1 1 0
with_matrix transposed_back.mp4 0 -1 -1 0

# The frames that decode are shown, with a warning that the file is cut short.
cut_short index_first.mp4 cut_short.mp4
cut_short plain.mkv cut_short.mkv
cut_short animated.webp cut_short.webp
cut_short animated.gif cut_short.gif
cut_short animated.png cut_short.png
cut_short motion_jpeg.avi cut_short.avi
cut_short fragmented.mp4 cut_short_fragmented.mp4
