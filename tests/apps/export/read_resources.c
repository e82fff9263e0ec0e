// Prints what Windows finds in the version resource and the manifest of the program that is named.

#include <stdio.h>
#include <windows.h>

int wmain(int count, WCHAR** arguments) {
  static char all[65536], letters[999];
  void* value;
  UINT size;
  GetFileVersionInfoW(arguments[1], 0, sizeof all, all);
  if (!VerQueryValueW(all, L"\\", &value, &size)) return 1;
  printf("%08lx %08lx;", ((VS_FIXEDFILEINFO*)value)->dwFileVersionMS,
         ((VS_FIXEDFILEINFO*)value)->dwFileVersionLS);
  const WCHAR* keys[] = {L"\\StringFileInfo\\040904B0\\ProductName",
                         L"\\StringFileInfo\\040904B0\\ProductVersion"};
  for (int i = 0; i < 2 && VerQueryValueW(all, keys[i], &value, &size); ++i) {
    WideCharToMultiByte(CP_UTF8, 0, value, -1, letters, sizeof letters, NULL, NULL);
    printf("%s;", letters);
  }
  ACTCTXW source = {sizeof source, ACTCTX_FLAG_RESOURCE_NAME_VALID, arguments[1],
                    .lpResourceName = MAKEINTRESOURCEW(1)};
  HANDLE manifest = CreateActCtxW(&source);
  WCHAR setting[99];
  if (!QueryActCtxSettingsW(0, manifest, L"http://schemas.microsoft.com/SMI/2019/WindowsSettings",
                            L"activeCodePage", setting, 99, NULL))
    return 2;
  printf("%ls", setting);
  return 0;
}
