; Installs for one user, so that it needs no administrator. package.sh defines VERSION, FILES (the
; folder to install), REMOVALS (a script that deletes exactly those files) and OUT.
Unicode true
Target amd64-unicode
!include MUI2.nsh
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\clipjury"

Name "clipjury ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\clipjury"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText " "

!define MUI_ICON clipjury.ico
!define MUI_UNICON clipjury.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\clipjury.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your studies and scores stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; The shortcut starts here, and so saved pictures go here.
  CreateShortcut "$SMPROGRAMS\clipjury.lnk" "$INSTDIR\clipjury.exe"
  WriteRegStr HKCU "${KEY}" DisplayName clipjury
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\clipjury.exe"
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
SectionEnd

; No folder is removed with anything in it: a study may have been put there.
Section Uninstall
  Delete "$INSTDIR\uninstall.exe"
  !include "${REMOVALS}"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\clipjury.lnk"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
