#@insert upload
#@insert download
#@if upload
if: ${{ !cancelled() }}
#@end
with:
  name: harness-gc
  path: ${{ runner.temp }}/harness-gc
  #@if upload
  if-no-files-found: error
  #@end
  #@if overwrite
  overwrite: true
#@end
