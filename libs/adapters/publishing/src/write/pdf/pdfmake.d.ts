// The part of pdfmake that is used here. @types/pdfmake would bring the browser's globals into every service.
declare module 'pdfmake' {
  export interface Style {
    font?: string;
    fontSize?: number;
    lineHeight?: number;
    lineHeightMode?: 'css';
    color?: string;
    fillColor?: string;
    alignment?: 'left' | 'center' | 'right';
    decoration?: 'lineThrough';
    sup?: boolean;
    noWrap?: boolean;
    preserveLeadingSpaces?: boolean;
  }

  interface Placed extends Style {
    /** A named destination. */
    id?: string;
    width?: number;
    height?: number;
    /** Left, top, right, bottom. */
    margin?: [number, number, number, number];
    marginTop?: number;
    marginBottom?: number;
    relativePosition?: { x: number; y: number };
    unbreakable?: boolean;
  }

  export interface ContentText extends Placed {
    text: string | (string | ContentText)[];
    link?: string;
    linkToDestination?: string;
    outline?: boolean;
    outlineText?: string;
    outlineParentId?: string;
    headlineLevel?: number;
  }

  type ByIndex = (index: number) => number;

  interface ContentTable {
    table: {
      widths: number[];
      body: Content[][];
      headerRows?: number;
      keepWithHeaderRows?: number;
      dontBreakRows?: boolean;
    };
    layout: { defaultBorder?: boolean } & {
      [Key in `${'h' | 'v'}LineWidth` | `padding${'Left' | 'Right' | 'Top' | 'Bottom'}`]?: ByIndex;
    } & { [Key in `${'h' | 'v'}LineColor`]?: string };
  }

  type Line = { type: 'line'; lineColor: string } & Record<'x1' | 'y1' | 'x2' | 'y2' | 'lineWidth', number>;

  export type Content =
    | Content[]
    | ContentText
    | (Placed &
        (
          | ContentTable
          | { stack: Content[] }
          | { columns: Content[] }
          | { canvas: Line[] }
          | { image: string }
          | { svg: string }
          | { pageReference: string }
        ));

  /** A standard font's name, a file, or a collection's file and the PostScript name of a font in it. */
  export type FontSource = string | [string, string | null];
  export type FontDictionary = Record<
    string,
    Record<'normal' | 'bold' | 'italics' | 'bolditalics', FontSource>
  >;

  interface Definition {
    info: Record<'title' | 'author' | 'creator', string>;
    language: string;
    version: '1.7';
    pageSize: 'A4';
    /** Sides, then top and bottom. */
    pageMargins: [number, number];
    defaultStyle: Style;
    content: Content;
    header: () => Content;
    footer: (page: number, pages: number) => Content;
    pageBreakBefore: (node: { headlineLevel?: number; startPosition: { top: number } }) => boolean;
  }

  const pdfmake: {
    setFonts(fonts: FontDictionary): void;
    setUrlAccessPolicy(allows: (url: string) => boolean): void;
    setLocalAccessPolicy(allows: (file: string) => boolean): void;
    createPdf(definition: Definition): { getBuffer(): Promise<Buffer> };
  };
  export default pdfmake;
}
