// Has the linter read `x-renderings` as it reads `content`.
module.exports = () => ({
  id: 'renderings',
  typeExtension: {
    oas3: (types) => ({
      ...types,
      Response: {
        ...types.Response,
        properties: { ...types.Response.properties, 'x-renderings': 'MediaTypesMap' },
      },
    }),
  },
});
