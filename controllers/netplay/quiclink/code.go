package quiclink

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base32"
	"errors"
	"math/big"
	"strings"
)

// A code is what a player needs besides the address. The pin is the start of the hash
// of the server's public key. The secret is sent only to a server that has proved that key.
type code struct {
	pin    [15]byte
	secret [10]byte
}

// alphabet leaves out the letters that are taken for digits.
const alphabet = "0123456789abcdefghjkmnpqrstvwxyz"

func (c code) String() string {
	return base32.NewEncoding(alphabet).EncodeToString(append(c.pin[:], c.secret[:]...))
}

// parseCode takes a code as people pass it on: in either case, in groups, and with o for 0 or l for 1.
func parseCode(text string) (c code, err error) {
	text = strings.NewReplacer("-", "", "o", "0", "i", "1", "l", "1").Replace(strings.ToLower(strings.Join(strings.Fields(text), "")))
	data, err := base32.NewEncoding(alphabet).DecodeString(text)
	if err != nil || len(data) != len(c.pin)+len(c.secret) {
		return c, errors.New("that is not a join code: one has 40 letters and digits")
	}
	copy(c.secret[:], data[copy(c.pin[:], data):])
	return c, nil
}

func pinOf(certificate *x509.Certificate) [15]byte {
	sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return [15]byte(sum[:])
}

// newIdentity makes a key, a certificate for it, and their code.
func newIdentity() (identity tls.Certificate, c code, err error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return identity, c, err
	}
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		return identity, c, err
	}
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		return identity, c, err
	}
	c.pin = pinOf(certificate)
	_, err = rand.Read(c.secret[:])
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, c, err
}
