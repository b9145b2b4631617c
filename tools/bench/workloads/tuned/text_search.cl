//! global 4194304
//! in byte 4194304 97 101
//! in byte 12 97 101
//! out byte 4194304
//! value int 4194304
//! value int 12
kernel void run(global const uchar *text, constant uchar *pattern, global uchar *matched, int n, int length) {
  int at = get_global_id(0), i = 0;
  while (i < length && at + i < n && text[at + i] == pattern[i]) i++;
  matched[at] = i;
}
