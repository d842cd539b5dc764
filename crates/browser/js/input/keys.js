'use strict';
// The keys of a US keyboard, by `key` or by `code`: https://w3c.github.io/uievents-key/

const { splitTokens } = require('../base/idl.js');

/** @typedef {{ key: string, code: string, keyCode: number, location: number }} Key */
/** @typedef {[code: string, keyCode: number, key?: string, shiftedKey?: string, shiftedKeyCode?: number]} Row */

const [STANDARD, LEFT, RIGHT, NUMPAD] = [0, 1, 2, 3];

/** @type {Record<string, string>} The field of an event that each modifier sets. */
const MODIFIERS = { Shift: 'shiftKey', Control: 'ctrlKey', Alt: 'altKey', Meta: 'metaKey' };

/** @type {Row[]} The keys that type a character. */
const WRITING_KEYS = [
  ['Space', 32, ' '],
  ['Semicolon', 186, ';', ':'],
  ['Equal', 187, '=', '+'],
  ['Comma', 188, ',', '<'],
  ['Minus', 189, '-', '_'],
  ['Period', 190, '.', '>'],
  ['Slash', 191, '/', '?'],
  ['Backquote', 192, '`', '~'],
  ['BracketLeft', 219, '[', '{'],
  ['Backslash', 220, '\\', '|'],
  ['BracketRight', 221, ']', '}'],
  ['Quote', 222, "'", '"'],
];
const SHIFTED_DIGITS = ')!@#$%^&*(';

/** @type {Record<string, number>} The legacy code of each key whose `key` is its `code`. */
// prettier-ignore
const FUNCTION_KEYS = {
  Backspace: 8, Tab: 9, Enter: 13, Pause: 19, CapsLock: 20, Escape: 27, Convert: 28, NonConvert: 29, PageUp: 33,
  PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Select: 41,
  PrintScreen: 44, Insert: 45, Delete: 46, Help: 47, ContextMenu: 93, NumLock: 144, ScrollLock: 145, BrowserBack: 166,
  BrowserForward: 167, BrowserRefresh: 168, BrowserStop: 169, BrowserSearch: 170, BrowserFavorites: 171,
  BrowserHome: 172, AudioVolumeMute: 173, AudioVolumeDown: 174, AudioVolumeUp: 175, MediaTrackNext: 176,
  MediaTrackPrevious: 177, MediaStop: 178, MediaPlayPause: 179, LaunchMail: 180, AltGraph: 225, Eject: 0, Power: 0,
};

/** @type {Row[]} Without Num Lock, so that the digits need Shift. */
const NUMPAD_KEYS = [
  ['NumpadEnter', 13, 'Enter'],
  ['NumpadMultiply', 106, '*'],
  ['NumpadAdd', 107, '+'],
  ['NumpadSubtract', 109, '-'],
  ['NumpadDivide', 111, '/'],
  ['NumpadEqual', 187, '='],
  ['NumpadDecimal', 46, 'Delete', '.', 110],
];
const NUMPAD_FUNCTIONS = 'Insert End ArrowDown PageDown ArrowLeft Clear ArrowRight Home ArrowUp PageUp'.split(' ');

/** @type {Record<string, number>} The legacy codes of keys that this keyboard lacks. The others have 0. */
// prettier-ignore
const ABSENT_KEY_CODES = {
  Cancel: 3, Clear: 12, Accept: 30, ModeChange: 31, Print: 42, Execute: 43, Standby: 95, Process: 229, Attn: 246,
  CrSel: 247, ExSel: 248, EraseEof: 249, Play: 250, ZoomOut: 251,
};

/** The other standard values of `key`. Such a key has no `code`. */
const ABSENT_KEYS = `Unidentified Fn FnLock Hyper Super Symbol SymbolLock Copy Cut Paste Redo Undo Again Find Props
  ZoomIn BrightnessDown BrightnessUp LogOff PowerOff Hibernate WakeUp AllCandidates Alphanumeric CodeInput Compose Dead
  FinalMode GroupFirst GroupLast GroupNext GroupPrevious NextCandidate PreviousCandidate SingleCandidate HangulMode
  HanjaMode JunjaMode Eisu Hankaku Hiragana HiraganaKatakana KanaMode KanjiMode Katakana Romaji Zenkaku ZenkakuHankaku
  Soft1 Soft2 Soft3 Soft4 ChannelDown ChannelUp Close MailForward MailReply MailSend MediaClose MediaFastForward
  MediaPause MediaPlay MediaRecord MediaRewind New Open Save SpellCheck Key11 Key12 AudioBalanceLeft AudioBalanceRight
  AudioBassBoostDown AudioBassBoostToggle AudioBassBoostUp AudioFaderFront AudioFaderRear AudioSurroundModeNext
  AudioTrebleDown AudioTrebleUp MicrophoneToggle MicrophoneVolumeDown MicrophoneVolumeUp MicrophoneVolumeMute
  SpeechCorrectionList SpeechInputToggle LaunchApplication1 LaunchApplication2 LaunchCalendar LaunchContacts
  LaunchMediaPlayer LaunchMusicPlayer LaunchPhone LaunchScreenSaver LaunchSpreadsheet LaunchWebBrowser LaunchWebCam
  LaunchWordProcessor AppSwitch Call Camera CameraFocus EndCall GoBack GoHome HeadsetHook LastNumberRedial Notification
  MannerMode VoiceDial TV TV3DMode TVAntennaCable TVAudioDescription TVAudioDescriptionMixDown TVAudioDescriptionMixUp
  TVContentsMenu TVDataService TVInput TVInputComponent1 TVInputComponent2 TVInputComposite1 TVInputComposite2
  TVInputHDMI1 TVInputHDMI2 TVInputHDMI3 TVInputHDMI4 TVInputVGA1 TVMediaContext TVNetwork TVNumberEntry TVPower
  TVRadioService TVSatellite TVSatelliteBS TVSatelliteCS TVSatelliteToggle TVTerrestrialAnalog TVTerrestrialDigital
  TVTimer AVRInput AVRPower ColorF0Red ColorF1Green ColorF2Yellow ColorF3Blue ColorF4Grey ColorF5Brown
  ClosedCaptionToggle Dimmer DisplaySwap DVR Exit FavoriteClear0 FavoriteClear1 FavoriteClear2 FavoriteClear3
  FavoriteRecall0 FavoriteRecall1 FavoriteRecall2 FavoriteRecall3 FavoriteStore0 FavoriteStore1 FavoriteStore2
  FavoriteStore3 Guide GuideNextDay GuidePreviousDay Info InstantReplay Link ListProgram LiveContent Lock MediaApps
  MediaAudioTrack MediaLast MediaSkipBackward MediaSkipForward MediaStepBackward MediaStepForward MediaTopMenu
  NavigateIn NavigateNext NavigateOut NavigatePrevious NextFavoriteChannel NextUserProfile OnDemand Pairing PinPDown
  PinPMove PinPToggle PinPUp PlaySpeedDown PlaySpeedReset PlaySpeedUp RandomToggle RcLowBattery RecordSpeedNext
  RfBypass ScanChannelsToggle ScreenModeNext Settings SplitScreenToggle STBInput STBPower Subtitle Teletext
  VideoModeNext Wink ZoomToggle`;

/** @type {Map<string, string>} */
const ALIASES = new Map([
  ['ControlOrMeta', 'Control'],
  ['\b', 'Backspace'],
  ['\t', 'Tab'],
  ['\n', 'Enter'],
  ['\r', 'Enter'],
  ['\x1b', 'Escape'],
]);

/** @param {Row} row @param {number} location @param {boolean} isShifted @returns {Key} */
function keyOf([code, keyCode, key = code, shiftedKey = key, shiftedKeyCode = keyCode], location, isShifted) {
  return isShifted ? { key: shiftedKey, code, keyCode: shiftedKeyCode, location } : { key, code, keyCode, location };
}

/** @param {string} name A `code`, or a character. @returns {Row | undefined} */
function writingKey(name) {
  const letter = /^(?:Key([A-Z])|([A-Za-z]))$/.exec(name) && name.slice(-1).toUpperCase();
  if (letter) return [`Key${letter}`, letter.charCodeAt(0), letter.toLowerCase(), letter];
  const digit = /^(?:Digit)?\d$/.test(name) ? +name.slice(-1) : name.length === 1 ? SHIFTED_DIGITS.indexOf(name) : -1;
  if (digit >= 0) return [`Digit${digit}`, 48 + digit, `${digit}`, SHIFTED_DIGITS[digit]];
  return WRITING_KEYS.find((row) => row.includes(name));
}

/** @param {string} name @returns {Row | undefined} */
function numpadKey(name) {
  const [, digit] = /^Numpad(\d)$/.exec(name) ?? [];
  const key = NUMPAD_FUNCTIONS[+digit];
  if (key) return [name, FUNCTION_KEYS[key] ?? ABSENT_KEY_CODES[key], key, digit, 96 + +digit];
  return NUMPAD_KEYS.find((row) => row[0] === name);
}

/**
 * @param {string} name A character, a `key` such as `Enter`, or a `code` such as `KeyA`.
 * @param {boolean} [isShifted] As in Playwright, Shift changes the `key` only of one that is named by its `code`.
 * @returns {Key | null} null if there is no such key
 */
function keyFor(name, isShifted = false) {
  name = ALIASES.get(name) ?? name;
  const writing = writingKey(name);
  if (writing) return keyOf(writing, STANDARD, name.length === 1 ? name === writing[3] : isShifted);
  if (Object.hasOwn(FUNCTION_KEYS, name)) return keyOf([name, FUNCTION_KEYS[name]], STANDARD, false);
  const [, modifier, side = 'Left'] = /^(Shift|Control|Alt|Meta)(Left|Right)?$/.exec(name) ?? [];
  if (modifier) {
    const keyCode = { Shift: 16, Control: 17, Alt: 18 }[modifier] ?? (side === 'Left' ? 91 : 92);
    return keyOf([modifier + side, keyCode, modifier], side === 'Left' ? LEFT : RIGHT, false);
  }
  if (/^F([1-9]|1\d|2[0-4])$/.test(name)) return keyOf([name, 111 + +name.slice(1)], STANDARD, false);
  const numpad = numpadKey(name);
  if (numpad) return keyOf(numpad, NUMPAD, isShifted);
  if (Object.hasOwn(ABSENT_KEY_CODES, name)) return keyOf(['', ABSENT_KEY_CODES[name], name], STANDARD, false);
  return name.length > 1 && splitTokens(ABSENT_KEYS).includes(name) ? keyOf(['', 0, name], STANDARD, false) : null;
}

/** @param {string} name One that `keyFor` does not know. @returns {string} what to write in its place */
function adviceFor(name) {
  if (Array.from(name).length === 1) return 'a US keyboard has no such key. Use a "type" step for it';
  const common = { ctrl: 'Control', cmd: 'Meta', command: 'Meta', option: 'Alt', esc: 'Escape', return: 'Enter' };
  const known = [...Object.keys(FUNCTION_KEYS), ...Object.keys(MODIFIERS), 'Space', 'ControlOrMeta'];
  const lower = name.toLowerCase();
  const meant =
    Object.entries(common).find(([short]) => short === lower)?.[1] ??
    known.find((each) => [lower, `arrow${lower}`].includes(each.toLowerCase()));
  const advice = meant ? `Write '${meant}'` : 'Give a key such as Enter, ArrowLeft or a, or a code such as KeyA';
  return `no key is named '${name}'. ${advice}`;
}

module.exports = { MODIFIERS, adviceFor, keyFor };
