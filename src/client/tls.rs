//! TLS, with certificates checked against Mozilla's roots and the system's own.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::{CertificateError, ClientConfig, ClientConnection, RootCertStore};

use crate::text::{cause, translatable};

#[cfg(not(target_os = "android"))]
#[allow(deprecated, reason = "ring has no post-quantum key exchange, but it runs on every processor")]
pub fn provider() -> Result<CryptoProvider, String> {
    Ok(rustls::crypto::ring::default_provider())
}

/// Graviola needs no C, and panics on a processor without these instructions.
#[cfg(target_os = "android")]
pub fn provider() -> Result<CryptoProvider, String> {
    #[cfg(target_arch = "aarch64")]
    let is_able = {
        use std::arch::is_aarch64_feature_detected as has;
        has!("neon") && has!("aes") && has!("pmull") && has!("sha2")
    };
    #[cfg(target_arch = "x86_64")]
    let is_able = {
        use std::arch::is_x86_feature_detected as has;
        has!("aes") && has!("pclmulqdq") && has!("bmi1") && has!("bmi2") && has!("adx") && has!("avx2")
    };
    is_able
        .then(rustls_graviola::default_provider)
        .ok_or(translatable("This processor lacks the instructions that TLS needs.").into())
}

pub fn connect(host: &str) -> Result<ClientConnection, String> {
    let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let config = ClientConfig::builder_with_provider(Arc::new(provider()?)).with_safe_default_protocol_versions();
    let config = config.map_err(|error| explain(&error))?.with_root_certificates(roots).with_no_client_auth();
    let name = host.to_owned().try_into().map_err(|_| cause!("No certificate can be for “{host}”."))?;
    ClientConnection::new(Arc::new(config), name).map_err(|error| explain(&error))
}

pub fn explain(error: &rustls::Error) -> String {
    match error {
        rustls::Error::InvalidCertificate(fault) => match fault {
            CertificateError::UnknownIssuer => {
                translatable("The server’s certificate is not from a known authority.").into()
            }
            CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
                translatable("The server’s certificate is for another name.").into()
            }
            CertificateError::Expired | CertificateError::ExpiredContext { .. } => {
                translatable("The server’s certificate has expired, or this device’s date is wrong.").into()
            }
            other => cause!("The server’s certificate cannot be trusted: {other}."),
        },
        rustls::Error::InvalidMessage(_) => {
            translatable("The server does not speak TLS. If it has none, start its address with http://.").into()
        }
        other => cause!("TLS failed: {other}."),
    }
}
