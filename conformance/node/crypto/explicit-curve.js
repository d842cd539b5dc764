// about: A key that spells out the parameters of a named curve is a key of that curve.
// order: fixed
const { createPrivateKey, createPublicKey, sign, verify } = require('node:crypto');

const key = createPrivateKey(`-----BEGIN EC PRIVATE KEY-----
MIIBaAIBAQQgB+71CsPKyz2zwHjnpLaphUBHVgnzm/Q8r5JGawBbJNeggfowgfcC
AQEwLAYHKoZIzj0BAQIhAP////8AAAABAAAAAAAAAAAAAAAA////////////////
MFsEIP////8AAAABAAAAAAAAAAAAAAAA///////////////8BCBaxjXYqjqT57Pr
vVV2mIa8ZR0GsMxTsPY7zjw+J9JgSwMVAMSdNgiG5wSTamZ44ROdJreBn36QBEEE
axfR8uEsQkf4vOblY6RA8ncDfYEt6zOg9KE5RdiYwpZP40Li/hp/m47n60p8D54W
K84zV2sxXs7LtkBoN79R9QIhAP////8AAAAA//////////+85vqtpxeehPO5ysL8
YyVRAgEBoUQDQgAE1T+KUi0jQpRZCwmFtdEGdXASxmmCreg2pJRcCelyOIVxG6S8
e7nkxy0VSC3bcTL/A9X4CQ+vrDRYE9keAGsGjg==
-----END EC PRIVATE KEY-----
`);
console.log(key.asymmetricKeyType, key.asymmetricKeyDetails);
console.log(verify('sha256', Buffer.from('a'), createPublicKey(key), sign('sha256', Buffer.from('a'), key)));
