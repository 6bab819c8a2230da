; The per-user installer. package.py defines VERSION, PROGRAM (the folder to pack) and OUTPUT.
; The tournaments are kept in another folder, which nothing here touches.

Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define FOLDER "$LOCALAPPDATA\Programs\Clinchboard"
!define SHORTCUT "$SMPROGRAMS\Clinchboard.lnk"
!define ICON "$INSTDIR\runtime\clinchboard.ico"
!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Clinchboard"

Name "Clinchboard"
OutFile "${OUTPUT}"
BrandingText "Clinchboard ${VERSION}"

!define MUI_ICON "${PROGRAM}/runtime/clinchboard.ico"
!define MUI_UNICON "${PROGRAM}/runtime/clinchboard.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs Clinchboard ${VERSION} for you alone. It needs no \
  administrator and no internet.$\n$\nIf you have Clinchboard already, your tournaments are \
  kept.$\n$\nClinchboard is free, under the MIT licence. The parts that it is built from have \
  licences of their own, which are installed with it as Licences.txt."
!define MUI_FINISHPAGE_TEXT "Clinchboard is in the Start menu. It opens in your browser."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Start Clinchboard now"
!define MUI_FINISHPAGE_RUN_FUNCTION Start
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your tournaments and their \
  backups stay on this computer."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A round may be under way, so a running copy is never ended from here.
; Windows lets nobody open a running program for writing.
!macro WaitUntilQuit
  ${DoWhile} ${FileExists} "$INSTDIR\runtime\python.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\runtime\python.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Clinchboard is running. \
        Close its window, then press Retry. Nothing that was saved is lost." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; All of it, since Python would go on finding a module or migration that a later version dropped.
!macro RemoveRuntime
  !insertmacro WaitUntilQuit
  ${Do}
    RMDir /r "$INSTDIR\runtime"
    ${IfNot} ${FileExists} "$INSTDIR\runtime\*.*"
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Another program is using a file \
        in $INSTDIR. Close it, then press Retry." /SD IDCANCEL IDRETRY`
      Abort "Restart the computer and run this again. Your tournaments are untouched."
    ${EndIf}
  ${Loop}
!macroend

; The folder is fixed, so that what is deleted there can only be ours.
Function .onInit
  StrCpy $INSTDIR "${FOLDER}"
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Clinchboard needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function un.onInit
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Function Start
  ExecShell "" "${SHORTCUT}"
FunctionEnd

Section
  !insertmacro RemoveRuntime
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; This becomes the shortcut's working folder, which Windows will not delete while it is in use.
  SetOutPath "$PROFILE"
  CreateShortcut "${SHORTCUT}" "$INSTDIR\runtime\python.exe" '"$INSTDIR\runtime\start_menu.py"' \
    "${ICON}" 0 SW_SHOWNORMAL "" "Live prizes for chess tournaments"

  WriteRegStr HKCU "${APPS_KEY}" DisplayName "Clinchboard"
  WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APPS_KEY}" DisplayIcon "${ICON}"
  WriteRegStr HKCU "${APPS_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveRuntime
  Delete "${SHORTCUT}"
  Delete "$INSTDIR\clinchboard.cmd"
  Delete "$INSTDIR\Licences.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${APPS_KEY}"
SectionEnd
