// Sizes are in characters, as they stand in the request.

export const chars = (text) => text.length - (text.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);

export const sum = (items, size) => items.reduce((total, item) => total + size(item), 0);

export const textOf = (message) => message.content.map((block) => block.text ?? '').join('');

export const schemaText = ({ name, description, parameters }) => {
  return JSON.stringify({ name, description, input_schema: parameters });
};
