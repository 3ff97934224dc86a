import { unzipSync } from 'fflate';
import { Parser } from 'saxen';
import { decodePieces } from '../files/read-file.ts';
import { LIMITS, requireExpansion, requireWithin } from '../limits.ts';
import { asDamage } from './damage.ts';

export const WORKBOOK = 'workbook';
const PIECE_BYTES = 1 << 16;

/** Names are given without their namespace's prefix, which some programs write. */
export interface XmlVisitor {
  open?(tag: string, attribute: (name: string) => string | undefined): void;
  /** `text` is what came after the latest opening tag. */
  close?(tag: string, text: string): void;
}

/** The zip archive of XML parts that a workbook is. */
export class Archive {
  readonly name: string;
  private readonly bytes: Buffer;

  constructor(bytes: Buffer, name: string) {
    this.bytes = bytes;
    this.name = name;
  }

  /** Visits a whole part. One that is absent is taken to be empty. */
  visit(path: string, visitor: XmlVisitor): void {
    for (const _ of this.stream(path, visitor));
  }

  /** The same, with a pause after each piece. */
  *stream(path: string, { open, close }: XmlVisitor): Generator<void> {
    let text = '';
    const parser = new Parser()
      .on('openTag', (tag, attributes, decode) => {
        text = '';
        open?.(localName(tag), (name) => {
          const value = valueNamed(attributes(), name);
          return value && decode(value);
        });
      })
      .on('text', (piece, decode) => (text += decode(piece)))
      .on('cdata', (piece) => (text += piece))
      .on('closeTag', (tag) => close?.(localName(tag), text))
      .on('error', (error) => {
        throw error;
      });
    try {
      const part = this.unzipped(path);
      if (!part) return;
      for (const piece of decodePieces(piecesOf(part), this.name)) yield void parser.write(piece);
      parser.end();
    } catch (error) {
      throw asDamage(error, this.name, WORKBOOK);
    }
  }

  /** fflate gives a part no more room than the archive declares for it. */
  private unzipped(path: string): Uint8Array | undefined {
    const parts = unzipSync(this.bytes, {
      filter: ({ name, originalSize }) => {
        if (name.toLowerCase() !== path.toLowerCase()) return false;
        requireExpansion(originalSize, this.bytes.length, this.name);
        requireWithin(LIMITS.bytesAtOnce, originalSize, 'bytes once it is decompressed', this.name);
        return true;
      },
    });
    return Object.values(parts)[0];
  }
}

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

/** Of the attributes that are read, only a relationship's id has a prefix. */
function valueNamed(attributes: Record<string, string | undefined>, name: string): string | undefined {
  return attributes[name === 'id' ? (Object.keys(attributes).find((key) => localName(key) === name) ?? name) : name];
}

function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
}
