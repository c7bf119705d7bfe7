/** The build inlines Markdown, so an installed command never looks for its instructions on disk. */
declare module "*.md" {
  const text: string;
  export default text;
}
