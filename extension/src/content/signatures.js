/**
 * How each kind of file is told: by a pattern for its first bytes, or else by its name's ending.
 * The first row that fits decides. The app reads this list too, so its value must stay plain JSON.
 */
/* exported SIGNATURES */

/** @type {{kind: string, starts: string[], endings: string}[]} */
// prettier-ignore
const SIGNATURES = [
  {
    "kind": "raw",
    "starts": [
      "FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\\x00|FOVb|\\x00MRM|II.{4}HEAPCCDR",
      "(II\\*\\x00|MM\\x00\\*).{4}CR\\x02",
      ".{4}ftypcrx "
    ],
    "endings": "3fr arw cr2 cr3 crw dcr dng erf fff iiq k25 kdc mef mos mrw nef nrw orf pef raf raw rw2 rwl sr2 srf srw x3f"
  },
  {
    "kind": "picture",
    "starts": [
      "\\xff\\xd8\\xff|\\x89PNG|GIF8[79]a|RIFF.{4}WEBP",
      "II[*+]\\x00|MM\\x00[*+]",
      "BM.{13}\\x00{3}",
      ".{4}ftyp(.{4}){0,8}?(hei[cmsx]|hev[cmsx]|mif[123]|msf1|avi[fs])",
      "\\xff\\x0a|\\x00{3}\\x0c(JXL |jP  )|\\xff\\x4f\\xff\\x51|II\\xbc",
      "8BPS\\x00|gimp xcf |qoif|DDS \\x7c|v/1\\x01|#\\?RADIANCE|.{128}DICM",
      "\\x00\\x00\\x01\\x00[\\x01-\\x20]\\x00.{3}\\x00"
    ],
    "endings": "apng avif avifs bmp dcm dds dib exr gif heic heics heif hif ico ief insp j2k jfif jp2 jpe jpeg jpf jpg jpx jxl jxr mpo pbm pcx pgm png pnm ppm psb psd qoi ras rgb tga tif tiff webp xbm xcf xpm xwd"
  },
  { "kind": "other", "starts": [".{4}ftypM4[ABP] "], "endings": "" },
  {
    "kind": "video",
    "starts": [
      ".{4}ftyp|\\x00.{3}(moov|mdat|wide)",
      "RIFF.{4}AVI |\\x1a\\x45\\xdf\\xa3|FLV\\x01|\\x30\\x26\\xb2\\x75\\x8e\\x66\\xcf\\x11",
      "\\x00\\x00\\x01[\\xb3\\xba]|\\x06\\x0e\\x2b\\x34\\x02\\x05|OggS.{24}\\x80theora",
      "(?=.{0,30}[\\x00\\xff])((G.{187}){2}G|(.{4}G.{187}){2}.{4}G)"
    ],
    "endings": "3g2 3gp 3gpp asf avi dv flv insv lrv m1v m2t m2ts m2v m4v mkv mov movie mp4 mpe mpeg mpg mts mxf ogv qt vob webm wmv"
  },
  {
    "kind": "document",
    "starts": [
      "(\\xef\\xbb\\xbf)?%PDF|\\{\\\\rtf|\\xd0\\xcf\\x11\\xe0\\xa1\\xb1\\x1a\\xe1",
      "PK\\x03\\x04.{26}(mimetype|\\[Content_Types]|_rels/|docProps/|word/|xl/|ppt/)"
    ],
    "endings": "doc docm docx dot dotx epub odg odp ods odt pages pdf pps ppsx ppt pptm pptx rtf svg svgz xls xlsb xlsm xlsx"
  },
  {
    "kind": "archive",
    "starts": [
      "PK(\\x03\\x04|\\x05\\x06|\\x07\\x08)|Rar!\\x1a\\x07|7z\\xbc\\xaf\\x27\\x1c",
      "\\x1f\\x8b\\x08|BZh[1-9]|\\xfd7zXZ\\x00|\\x28\\xb5\\x2f\\xfd|LZIP\\x01|.{257}ustar"
    ],
    "endings": "7z bz2 gz rar tar tgz xz zip zst"
  }
];
